#include "powers.h"

#include <spirv_cross/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace impasto {
namespace {

using spirv::Id;
using spirv::Instruction;

// 0 unless the value is a constant whose components are all one whole number from 1 to 16.
unsigned small_exponent(const spirv::Module& module, Id id) {
  const Instruction* constant = module.find_global(id);
  if (constant == nullptr || constant->operands.empty()) return 0;
  const spirv::Words& parts = constant->operands;
  if (constant->op == spv::OpConstantComposite) {
    return std::ranges::count(parts, parts[0]) == std::ssize(parts)
               ? small_exponent(module, parts[0])
               : 0;
  }
  const auto value = std::bit_cast<float>(parts[0]);
  return constant->op == spv::OpConstant && value >= 1 && value <= 16 && value == std::floor(value)
             ? static_cast<unsigned>(value)
             : 0;
}

}  // namespace

void expand_powers(spirv::Module& module) {
  for (const Instruction& instruction : std::exchange(module.code, {})) {
    const bool is_power =
        instruction.op == spv::OpExtInst && instruction.operands[1] == GLSLstd450Pow;
    const unsigned exponent = is_power ? small_exponent(module, instruction.operands[3]) : 0;
    if (exponent == 0) {
      module.code.push_back(instruction);
      continue;
    }
    const Id base = instruction.operands[2];
    Id product = base;
    for (unsigned bit = std::bit_floor(exponent) / 2; bit > 0; bit /= 2) {
      product = module.append(module.code, spv::OpFMul, instruction.type, {product, product});
      if ((exponent & bit) != 0)
        product = module.append(module.code, spv::OpFMul, instruction.type, {product, base});
    }
    module.code.push_back({spv::OpCopyObject, instruction.type, instruction.result, {product}});
  }
}

}  // namespace impasto
