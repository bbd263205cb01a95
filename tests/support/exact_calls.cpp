#include "exact_calls.h"

#include <array>
#include <set>
#include <sstream>
#include <vector>

namespace impasto::test {
namespace {

struct Family {
  const char* names;
  std::size_t arguments;
  std::string_view takes;  // Initials of the scalar types that it has overloads for.
};

constexpr Family kFamilies[] = {
    {"sin cos tan exp exp2 log log2 floatBitsToInt floatBitsToUint", 1, "f"},
    {"floor ceil trunc round roundEven fract sqrt inversesqrt length normalize isnan isinf", 1,
     "fd"},
    {"abs sign", 1, "ifd"},
    {"uintBitsToFloat", 1, "u"},
    {"pow", 2, "f"},
    {"mod step dot cross distance", 2, "fd"},
    {"min max equal notEqual lessThan lessThanEqual greaterThan greaterThanEqual", 2, "iufd"},
    {"atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange", 2, "iufd"},
    {"atomicCompSwap", 3, "iu"},
    {"mix smoothstep fma", 3, "fd"},
    {"clamp", 3, "iufd"}};

std::string glsl_type(std::size_t scalar, int size) {
  constexpr std::array kScalars = {"int", "uint", "float", "double"};
  constexpr std::array kVectors = {"ivec", "uvec", "vec", "dvec"};
  return size == 1 ? kScalars.at(scalar) : kVectors.at(scalar) + std::to_string(size);
}

// The first arguments are vectors of one size, and any others are scalars.
std::set<std::string> inexact_lists(const Family& family) {
  std::set<std::string> lists;
  for (std::size_t scalars = 0; scalars < 1U << 2 * family.arguments;
       ++scalars) {  // Two bits each.
    for (int size = 1; size <= 4; ++size) {
      for (std::size_t vectors = 1; vectors <= family.arguments; ++vectors) {
        std::string list;
        bool exact = family.takes.find(glsl_type(scalars & 3, 1)[0]) != std::string_view::npos;
        for (std::size_t i = 0; i < family.arguments; ++i) {
          const std::size_t scalar = scalars >> 2 * i & 3;
          exact = exact && scalar == (scalars & 3);
          list += (i > 0 ? "," : "") + glsl_type(scalar, i < vectors ? size : 1);
        }
        if (!exact) lists.insert(list);
      }
    }
  }
  return lists;
}

}  // namespace

std::string with_exact_calls(std::string glsl) {
  static const auto kOverloads = [] {
    std::vector<std::pair<std::string, std::string>> by_name;
    for (const Family& family : kFamilies) {
      const std::set<std::string> lists = inexact_lists(family);
      std::istringstream names(family.names);
      for (std::string name; names >> name;) {
        std::string& declarations = by_name.emplace_back(name + "(", "").second;
        for (const std::string& list : lists)
          declarations.append("void " + name + "(").append(list).append(");");
      }
    }
    return by_name;
  }();
  std::string declarations;
  for (const auto& [call, overloads] : kOverloads) {
    if (glsl.find(call) != std::string::npos) declarations += overloads;
  }
  return glsl.insert(glsl.find('\n') + 1, declarations + '\n');
}

}  // namespace impasto::test
