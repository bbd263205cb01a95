#include "code_writer.h"

namespace impasto::spirv {

CodeWriter::CodeWriter(Module& module) : module_(module) {
  for (const Instruction& instruction : module.code) types_[instruction.result] = instruction.type;
}

Id CodeWriter::value(spv::Op op, Id type, Words operands) {
  const Id result = module_.append(module_.code, op, type, std::move(operands));
  types_[result] = type;
  return result;
}

Id CodeWriter::intrinsic(GLSLstd450 function, Id type, Words arguments) {
  arguments.insert(arguments.begin(), {module_.intrinsics(), static_cast<Id>(function)});
  return value(spv::OpExtInst, type, std::move(arguments));
}

Id CodeWriter::splat(Id scalar, Id type) {
  const std::uint32_t size = parts_of(type);
  return size == 1 ? scalar : value(spv::OpCompositeConstruct, type, Words(size, scalar));
}

Id CodeWriter::type_of(Id id) const {
  const auto found = types_.find(id);
  return found != types_.end() ? found->second : module_.global(id).type;
}

std::uint32_t CodeWriter::parts_of(Id type) const {
  const Instruction& found = module_.global(type);
  if (found.op == spv::OpTypeArray) return module_.global(found.operands[1]).operands.at(0);
  return found.op == spv::OpTypeVector || found.op == spv::OpTypeMatrix ? found.operands[1] : 1;
}

Id CodeWriter::part_type(Id type) const {
  const Instruction& found = module_.global(type);
  const bool composite = found.op == spv::OpTypeArray || found.op == spv::OpTypeVector ||
                         found.op == spv::OpTypeMatrix;
  return composite ? found.operands[0] : type;
}

Id CodeWriter::vector_of(Id scalar_type, std::uint32_t size) {
  return size == 1 ? scalar_type : module_.intern(spv::OpTypeVector, 0, {scalar_type, size});
}

}  // namespace impasto::spirv
