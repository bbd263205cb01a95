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

// A constant's scalars; none for any other value.
std::vector<float> floats_of(const spirv::Module& module, Id id) {
  const Instruction* constant = module.find_global(id);
  std::vector<float> numbers;
  if (constant != nullptr && constant->op == spv::OpConstant)
    numbers.push_back(std::bit_cast<float>(constant->operands[0]));
  if (constant != nullptr && constant->op == spv::OpConstantComposite) {
    for (const Id part : constant->operands)
      std::ranges::copy(floats_of(module, part), std::back_inserter(numbers));
  }
  return numbers;
}

// `type` is a float, or a vector of as many as there are numbers.
Id constant_of(spirv::Module& module, Id type, const std::vector<float>& numbers) {
  const Id real = module.intern(spv::OpTypeFloat, 0, {32});
  spirv::Words parts;
  for (const float number : numbers)
    parts.push_back(module.intern(spv::OpConstant, real, {std::bit_cast<std::uint32_t>(number)}));
  return parts.size() == 1 ? parts[0] : module.intern(spv::OpConstantComposite, type, parts);
}

}  // namespace

void define_divisions_by_zero(spirv::Module& module) {
  for (Instruction instruction : std::exchange(module.code, {})) {
    std::vector<float> divisors = instruction.op == spv::OpFDiv
                                      ? floats_of(module, instruction.operands[1])
                                      : std::vector<float>{};
    if (std::ranges::count(divisors, 0.0F) > 0) {
      std::vector<float> factors;
      for (float& divisor : divisors)
        factors.push_back(divisor == 0 ? std::copysign(HUGE_VALF, std::exchange(divisor, 1)) : 1);
      const Id rest =
          module.append(module.code, spv::OpFDiv, instruction.type,
                        {instruction.operands[0], constant_of(module, instruction.type, divisors)});
      instruction = {spv::OpFMul,
                     instruction.type,
                     instruction.result,
                     {rest, constant_of(module, instruction.type, factors)}};
    }
    module.code.push_back(std::move(instruction));
  }
}

void expand_powers(spirv::Module& module) {
  for (const Instruction& instruction : std::exchange(module.code, {})) {
    const bool is_power =
        instruction.op == spv::OpExtInst && instruction.operands[1] == GLSLstd450Pow;
    std::vector<float> exponents =
        is_power ? floats_of(module, instruction.operands[3]) : std::vector<float>{};
    const float first = exponents.empty() ? -1 : exponents[0];
    if (!(first >= 0 && first <= 16 && first == std::floor(first)) ||
        std::ranges::count(exponents, first) != std::ssize(exponents)) {
      module.code.push_back(instruction);
      continue;
    }
    const auto exponent = static_cast<unsigned>(first);
    std::ranges::fill(exponents, 1);
    const Id base = instruction.operands[2];
    Id product = exponent > 0 ? base : constant_of(module, instruction.type, exponents);
    for (unsigned bit = std::bit_floor(exponent) / 2; bit > 0; bit /= 2) {
      product = module.append(module.code, spv::OpFMul, instruction.type, {product, product});
      if ((exponent & bit) != 0)
        product = module.append(module.code, spv::OpFMul, instruction.type, {product, base});
    }
    module.code.push_back({spv::OpCopyObject, instruction.type, instruction.result, {product}});
  }
}

}  // namespace impasto
