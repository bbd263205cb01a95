// SPIR-V as editable lists of instructions.
#pragma once

#include <cstdint>
#include <optional>
#include <spirv_cross/spirv.hpp>
#include <string>
#include <vector>

namespace impasto::spirv {

using Id = std::uint32_t;
using Words = std::vector<std::uint32_t>;

struct Instruction {
  spv::Op op = spv::OpNop;
  Id type = 0;    ///< 0 when the instruction has none.
  Id result = 0;  ///< Likewise.
  Words operands;
  /// Which operands are ids, not literals. Known only for instructions that were parsed.
  std::vector<bool> is_id;

  std::string text(std::size_t first_operand) const;
};
using Instructions = std::vector<Instruction>;

class Module {
 public:
  explicit Module(const Words& binary);
  Words binary() const;

  Id new_id() { return bound_++; }
  /// Adds an instruction with a new result to `list`, and returns that result.
  Id append(Instructions& list, spv::Op op, Id type, Words operands) {
    return list.emplace_back(Instruction{op, type, new_id(), std::move(operands)}).result;
  }
  Instruction& entry_point();
  spv::ExecutionModel model() const;
  /// The import of GLSL.std.450, which glslang always makes.
  Id intrinsics() const;
  /// The type, constant or global variable with this id, or null.
  const Instruction* find_global(Id id) const;
  const Instruction& global(Id id) const;
  /// Finds or adds a type or a constant.
  Id intern(spv::Op op, Id type, const Words& operands);
  Id bool_type() { return intern(spv::OpTypeBool, 0, {}); }
  Id uint_type() { return intern(spv::OpTypeInt, 0, {32, 0}); }
  Id uint_constant(std::uint32_t value) { return intern(spv::OpConstant, uint_type(), {value}); }
  Id pointer_type(spv::StorageClass storage, Id type) {
    return intern(spv::OpTypePointer, 0, {static_cast<std::uint32_t>(storage), type});
  }
  Id pointee(Id pointer_type) const { return global(pointer_type).operands[1]; }
  /// Adds a named global variable, and lists it in the entry point.
  Id add_variable(spv::StorageClass storage, Id type, const std::string& name, Id initializer = 0);

  std::string name(Id id) const;
  std::string member_name(Id type, std::uint32_t member) const;
  void add_name(Id id, const std::string& name);
  void add_member_name(Id type, std::uint32_t member, const std::string& name);
  const Instruction* decoration(Id id, spv::Decoration decoration) const;

  Instructions header;  ///< Capabilities to execution modes.
  Instructions sources;
  Instructions names;
  Instructions decorations;
  Instructions globals;
  Instructions code;

 private:
  std::uint32_t version_;
  Id bound_;
};

}  // namespace impasto::spirv
