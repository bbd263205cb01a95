#include "evaluator.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "operators.h"

namespace impasto::hlsl {
namespace {

double wrapped(std::int64_t number, Base base) {
  return computed_as(base) == Base::Int ? static_cast<double>(static_cast<std::int32_t>(number))
                                        : static_cast<std::uint32_t>(number);
}

double binary_result(std::string_view symbol, double a, double b, Base base) {
  if (is_logical(symbol) || is_comparison(symbol)) return relation_holds(symbol, a, b) ? 1 : 0;
  if (!is_float(base))
    return wrapped(
        integer_result(symbol, static_cast<std::int64_t>(a), static_cast<std::int64_t>(b)), base);
  const double exact = symbol == "+"   ? a + b
                       : symbol == "-" ? a - b
                       : symbol == "*" ? a * b
                       : symbol == "/" ? a / b
                                       : std::fmod(a, b);
  return converted(exact, Base::LiteralFloat, base);
}

Scalars composed(const Expr& expr, std::span<const Scalars> operands) {
  Scalars all;
  std::vector<const Type*> sources;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    all.insert(all.end(), operands[i].begin(), operands[i].end());
    std::ranges::copy(expr.operands[i]->type->leaves(), std::back_inserter(sources));
  }
  Scalars result;
  for (const Type* leaf : expr.type->leaves()) {
    const std::uint32_t pick = expr.picks[result.size()];
    result.push_back(converted(all[pick], sources[pick]->base, leaf->base));
  }
  return result;
}

Scalars part_of(const Scalars& whole, std::size_t first, std::size_t count) {
  const auto from = whole.begin() + static_cast<std::ptrdiff_t>(first);
  return {from, from + static_cast<std::ptrdiff_t>(count)};
}

Scalars product_of(const Scalars& a, const Scalars& b, std::size_t inner) {
  const std::size_t columns = b.size() / inner;
  Scalars result(a.size() / inner * columns);
  for (std::size_t i = 0; i < result.size(); ++i) {
    for (std::size_t k = 0; k < inner; ++k)
      result[i] += a[i / columns * inner + k] * b[k * columns + i % columns];
  }
  return result;
}

std::optional<Scalars> combined(const Expr& expr, std::vector<Scalars>& values) {
  const Type& type = *expr.type;
  Scalars& first = values[0];
  switch (expr.kind) {
    case Expr::Kind::Member:
      return part_of(first, expr.operands[0]->type->offset_of(expr.index), type.size);
    case Expr::Kind::Index: {
      if (type.size == 0) return Scalars{};
      const std::size_t last = first.size() / type.size - 1;
      return part_of(
          first,
          static_cast<std::size_t>(std::clamp(values[1][0], 0.0, static_cast<double>(last))) *
              type.size,
          type.size);
    }
    case Expr::Kind::Compose: return composed(expr, values);
    case Expr::Kind::Sequence: return values.back();
    case Expr::Kind::Unary:
      for (double& x : first) {
        x = expr.symbol == "!"    ? 1 - x
            : is_float(type.base) ? -x
                                  : binary_result(expr.symbol == "~" ? "^" : "*", x, -1, type.base);
      }
      return first;
    case Expr::Kind::Binary:
      for (std::size_t i = 0; i < first.size(); ++i)
        first[i] = binary_result(expr.symbol, first[i], values[1][i], expr.operands[0]->type->base);
      return first;
    case Expr::Kind::Select:
      for (std::size_t i = 0; i < type.size; ++i)
        values[1][i] = values[first[first.size() == 1 ? 0 : i] != 0 ? 1 : 2][i];
      return values[1];
    default: break;
  }
  const Operation& operation = *expr.operation;
  if (operation.evaluate == nullptr && operation.inner == 0) return {};
  Scalars result = operation.inner != 0 ? product_of(first, values[1], operation.inner)
                                        : operation.evaluate(values);
  for (double& x : result) {
    if (!is_float(type.base) && std::abs(x) > 0x1p53) return {};  // Its low bits are lost.
    // Products of whole numbers wrap, and are not clamped.
    x = is_float(type.base) || std::isnan(x) ? converted(x, Base::LiteralFloat, type.base)
                                             : wrapped(static_cast<std::int64_t>(x), type.base);
  }
  return result;
}

}  // namespace

double converted(double number, Base from, Base to) {
  if (to == Base::Bool) return number != 0 ? 1 : 0;
  if (to == Base::LiteralFloat) return number;
  if (is_float(to))
    return std::abs(number) > FLT_MAX ? number * HUGE_VAL : static_cast<float>(number);
  if (!is_float(from)) return wrapped(static_cast<std::int64_t>(number), to);
  const bool is_signed = computed_as(to) == Base::Int;
  return std::isnan(number) ? 0
                            : std::trunc(std::clamp<double>(number, is_signed ? INT32_MIN : 0,
                                                            is_signed ? INT32_MAX : UINT32_MAX)) +
                                  0.0;
}

std::optional<Scalars> Evaluator::evaluate_stateful(const Expr& expr) {
  if (expr.kind != Expr::Kind::Variable) return {};
  const auto known = values_.find(expr.variable);
  return known != values_.end() ? known->second : expr.variable->constant;
}

std::optional<Scalars> Evaluator::evaluate(const Expr& expr) {
  using enum Expr::Kind;
  switch (expr.kind) {
    case Constant: return Scalars{expr.number};
    case Let: {
      std::optional<Scalars> value = evaluate(*expr.operands[0]);
      if (!value) return {};
      values_[expr.variable] = std::move(*value);
      return evaluate(*expr.operands[1]);
    }
    case Member:
    case Index:
    case Compose:
    case Unary:
    case Binary:
    case Select:
    case Sequence:
    case Intrinsic: break;
    default: return evaluate_stateful(expr);
  }
  std::vector<Scalars> values;
  for (const Expr* operand : expr.operands) {
    std::optional<Scalars> value = evaluate(*operand);
    if (!value) return {};
    values.push_back(std::move(*value));
  }
  if (values.empty()) return Scalars{};  // An empty struct's initializer.
  return combined(expr, values);
}

}  // namespace impasto::hlsl
