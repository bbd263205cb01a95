// HLSL's binary operators, for the preprocessor and the parser alike.
#pragma once

#include <cstdint>
#include <string_view>

namespace impasto::hlsl {

/// From 1 for `||` up to 10 for `*`; 0 for what is no binary operator.
constexpr int precedence_of(std::string_view symbol) {
  constexpr std::string_view kLevels[][4] = {
      {"||"},       {"&&"},     {"|"},          {"^"}, {"&"}, {"==", "!="}, {"<", ">", "<=", ">="},
      {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}};
  for (int level = 1; const auto& symbols : kLevels) {
    for (const std::string_view each : symbols) {
      if (!each.empty() && symbol.starts_with(each[0]) && each == symbol) return level;
    }
    ++level;
  }
  return 0;
}

constexpr bool is_logical(std::string_view symbol) { return symbol == "||" || symbol == "&&"; }
constexpr bool is_shift(std::string_view symbol) { return symbol == "<<" || symbol == ">>"; }
constexpr bool is_bitwise(std::string_view symbol) {
  return symbol == "|" || symbol == "^" || symbol == "&" || is_shift(symbol);
}
constexpr bool is_comparison(std::string_view symbol) {
  return precedence_of(symbol) == precedence_of("==") ||
         precedence_of(symbol) == precedence_of("<");
}

/// The result of a comparison or of a logical operator.
template <typename Number>
constexpr bool relation_holds(std::string_view symbol, Number a, Number b) {
  if (is_logical(symbol)) return symbol == "&&" ? a != 0 && b != 0 : a != 0 || b != 0;
  return symbol == "=="   ? a == b
         : symbol == "!=" ? a != b
         : symbol == "<"  ? a < b
         : symbol == ">"  ? a > b
         : symbol == "<=" ? a <= b
                          : a >= b;
}

/// Any other operator on whole numbers. Sums and products wrap, and dividing by 0 gives −1.
constexpr std::int64_t integer_result(std::string_view symbol, std::int64_t a, std::int64_t b) {
  const auto x = static_cast<std::uint64_t>(a), y = static_cast<std::uint64_t>(b);
  switch (symbol[0]) {
    case '+': return static_cast<std::int64_t>(x + y);
    case '-': return static_cast<std::int64_t>(x - y);
    case '*': return static_cast<std::int64_t>(x * y);
    case '/': return b == 0 ? -1 : b == -1 ? static_cast<std::int64_t>(0 - x) : a / b;
    case '%': return b == 0 ? -1 : b == -1 ? 0 : a % b;
    case '|': return a | b;
    case '^': return a ^ b;
    case '&': return a & b;
    case '<': return static_cast<std::int64_t>(x << (y & 31));
    default: return a >> (y & 31);
  }
}

}  // namespace impasto::hlsl
