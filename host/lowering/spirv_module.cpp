#include "spirv_module.h"

#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>

namespace impasto::spirv {
namespace {

Instructions& section_for(Module& module, spv::Op op) {
  if (op == spv::OpFunction || !module.code.empty()) return module.code;
  switch (op) {
    case spv::OpCapability:
    case spv::OpExtension:
    case spv::OpExtInstImport:
    case spv::OpMemoryModel:
    case spv::OpEntryPoint:
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId: return module.header;
    case spv::OpString:
    case spv::OpSource:
    case spv::OpSourceContinued:
    case spv::OpSourceExtension:
    case spv::OpModuleProcessed: return module.sources;
    case spv::OpName:
    case spv::OpMemberName: return module.names;
    case spv::OpDecorate:
    case spv::OpDecorateId:
    case spv::OpDecorateString:
    case spv::OpMemberDecorate:
    case spv::OpMemberDecorateString: return module.decorations;
    default: return module.globals;
  }
}

spv_result_t add_parsed(void* module, const spv_parsed_instruction_t* parsed) {
  Instruction instruction{static_cast<spv::Op>(parsed->opcode), parsed->type_id, parsed->result_id};
  for (std::uint16_t i = 0; i < parsed->num_operands; ++i) {
    const spv_parsed_operand_t& operand = parsed->operands[i];
    if (operand.type == SPV_OPERAND_TYPE_RESULT_ID || (i == 0 && parsed->type_id != 0)) continue;
    for (std::uint16_t word = 0; word < operand.num_words; ++word) {
      instruction.operands.push_back(parsed->words[operand.offset + word]);
      instruction.is_id.push_back(operand.type == SPV_OPERAND_TYPE_ID);
    }
  }
  section_for(*static_cast<Module*>(module), instruction.op).push_back(std::move(instruction));
  return SPV_SUCCESS;
}

Words with_text(Words operands, const std::string& text) {
  const std::size_t first = operands.size();
  operands.resize(first + text.size() / 4 + 1);
  std::memcpy(&operands[first], text.data(), text.size());
  return operands;
}

}  // namespace

std::string Instruction::text(std::size_t first_operand) const {
  return reinterpret_cast<const char*>(&operands.at(first_operand));
}

Module::Module(const Words& binary) : version_(binary.at(1)), bound_(binary.at(3)) {
  const std::unique_ptr<spv_context_t, decltype(&spvContextDestroy)> context(
      spvContextCreate(SPV_ENV_UNIVERSAL_1_6), spvContextDestroy);
  if (spvBinaryParse(context.get(), this, binary.data(), binary.size(), nullptr, add_parsed,
                     nullptr) != SPV_SUCCESS) {
    throw std::logic_error("malformed SPIR-V");
  }
}

Words Module::binary() const {
  Words words{spv::MagicNumber, version_, 0, bound_, 0};
  for (const Instructions* section : {&header, &sources, &names, &decorations, &globals, &code}) {
    for (const Instruction& instruction : *section) {
      const std::size_t first = words.size();
      words.push_back(instruction.op);
      if (instruction.type != 0) words.push_back(instruction.type);
      if (instruction.result != 0) words.push_back(instruction.result);
      words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
      words[first] |= static_cast<std::uint32_t>(words.size() - first) << spv::WordCountShift;
    }
  }
  return words;
}

Instruction& Module::entry_point() {
  return *std::ranges::find(header, spv::OpEntryPoint, &Instruction::op);
}

spv::ExecutionModel Module::model() const {
  return static_cast<spv::ExecutionModel>(
      std::ranges::find(header, spv::OpEntryPoint, &Instruction::op)->operands[0]);
}

Id Module::intrinsics() const {
  return std::ranges::find(header, spv::OpExtInstImport, &Instruction::op)->result;
}

const Instruction* Module::find_global(Id id) const {
  const auto found = std::ranges::find(globals, id, &Instruction::result);
  return found == globals.end() ? nullptr : &*found;
}

const Instruction& Module::global(Id id) const {
  const Instruction* found = find_global(id);
  if (found == nullptr) throw std::logic_error("unknown SPIR-V id");
  return *found;
}

Id Module::intern(spv::Op op, Id type, const Words& operands) {
  for (const Instruction& known : globals) {
    if (known.op == op && known.type == type && known.operands == operands) return known.result;
  }
  return globals.emplace_back(Instruction{op, type, new_id(), operands}).result;
}

Id Module::add_variable(spv::StorageClass storage, Id type, const std::string& name,
                        Id initializer) {
  Instruction variable{spv::OpVariable,
                       pointer_type(storage, type),
                       new_id(),
                       {static_cast<std::uint32_t>(storage)}};
  if (initializer != 0) variable.operands.push_back(initializer);
  globals.push_back(variable);
  if (!name.empty()) add_name(variable.result, name);
  entry_point().operands.push_back(variable.result);
  return variable.result;
}

std::string Module::name(Id id) const {
  for (const Instruction& entry : names) {
    if (entry.op == spv::OpName && entry.operands[0] == id) return entry.text(1);
  }
  return {};
}

std::string Module::member_name(Id type, std::uint32_t member) const {
  for (const Instruction& entry : names) {
    if (entry.op == spv::OpMemberName && entry.operands[0] == type && entry.operands[1] == member) {
      return entry.text(2);
    }
  }
  return {};
}

void Module::add_name(Id id, const std::string& name) {
  names.push_back({spv::OpName, 0, 0, with_text({id}, name)});
}

void Module::add_member_name(Id type, std::uint32_t member, const std::string& name) {
  names.push_back({spv::OpMemberName, 0, 0, with_text({type, member}, name)});
}

const Instruction* Module::decoration(Id id, spv::Decoration decoration) const {
  for (const Instruction& entry : decorations) {
    if ((entry.op == spv::OpDecorate || entry.op == spv::OpDecorateString) &&
        entry.operands[0] == id && entry.operands[1] == static_cast<std::uint32_t>(decoration)) {
      return &entry;
    }
  }
  return nullptr;
}

}  // namespace impasto::spirv
