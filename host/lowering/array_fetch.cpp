#include "array_fetch.h"

#include <map>
#include <span>
#include <utility>

#include "code_writer.h"

namespace impasto {
namespace {

using spirv::Id;
using spirv::Instruction;
using spirv::Module;
using spirv::Words;

class Fetcher : spirv::CodeWriter {
 public:
  Fetcher(Module& module, const ValueType& type, Id first)
      : CodeWriter(module), type_(type), first_(first) {}

  // `path` is the element, then perhaps a matrix's vector, then perhaps a component.
  // `clamp_indices` has held each of them in range.
  void load(const Instruction& load, std::span<const Id> path) {
    Id row = value(spv::OpIAdd, int_,
                   {value(spv::OpLoad, int_, {first_}),
                    value(spv::OpIMul, int_, {path[0], constant(type_.vectors)})});
    path = path.subspan(1);
    if (type_.vectors > 1 && path.empty()) {
      Words vectors;
      for (std::uint32_t v = 0; v < type_.vectors; ++v) {
        vectors.push_back(
            narrow(fetch(value(spv::OpIAdd, int_, {row, constant(v)})), type_.components));
      }
      module_.code.push_back({spv::OpCompositeConstruct, load.type, load.result, vectors});
      return;
    }
    if (type_.vectors > 1) {
      row = value(spv::OpIAdd, int_, {row, path[0]});
      path = path.subspan(1);
    }
    const Id real = path.empty()
                        ? narrow(fetch(row), type_.components)
                        : value(spv::OpVectorExtractDynamic, float_, {fetch(row), path[0]});
    const spv::Op convert = type_.scalar == Scalar::Float ? spv::OpCopyObject : spv::OpBitcast;
    module_.code.push_back({convert, load.type, load.result, {real}});
  }

 private:
  Id constant(std::uint32_t number) { return module_.intern(spv::OpConstant, int_, {number}); }
  Id fetch(Id row) { return intrinsic(kFetchUniform, vector_of(float_, 4), {row, row, row}); }

  Id narrow(Id vector, std::uint32_t size) {
    if (size == 1) return value(spv::OpCompositeExtract, float_, {vector, 0});
    Words shuffle{vector, vector, 0, 1, 2, 3};
    shuffle.resize(2 + size);
    return value(spv::OpVectorShuffle, vector_of(float_, size), shuffle);
  }

  const ValueType& type_;
  Id first_;
  Id int_ = module_.intern(spv::OpTypeInt, 0, {32, 1});
  Id float_ = module_.intern(spv::OpTypeFloat, 0, {32});
};

}  // namespace

bool fetch_array(Module& module, Id block, std::uint32_t member, const ValueType& type, Id first) {
  std::map<Id, Words> paths;  // For each pointer into the array: the indices below the member.
  for (const Instruction& use : module.code) {
    const Id base = use.operands.empty() ? 0 : use.operands[0];
    if (use.op == spv::OpLoad && paths.contains(base) && paths[base].empty()) return false;
    if (use.op != spv::OpAccessChain) continue;
    if (base == block && module.global(use.operands[1]).operands[0] == member) {
      paths[use.result].assign(use.operands.begin() + 2, use.operands.end());
    } else if (paths.contains(base)) {
      Words& path = paths[use.result] = paths[base];
      path.insert(path.end(), use.operands.begin() + 1, use.operands.end());
    }
  }
  Fetcher fetcher(module, type, first);
  for (const Instruction& instruction : std::exchange(module.code, {})) {
    if (instruction.op == spv::OpLoad && paths.contains(instruction.operands[0])) {
      fetcher.load(instruction, paths[instruction.operands[0]]);
    } else if (!paths.contains(instruction.result)) {
      module.code.push_back(instruction);
    }
  }
  return true;
}

}  // namespace impasto
