// The part of `Typing` that turns one type into another.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "typing.h"

namespace impasto::hlsl {
namespace {

int base_cost(Base from, Base to) {
  if (from == to) return 0;
  // A literal prefers the usual precision of its kind.
  if (from == Base::LiteralInt) from = Base::Int;
  if (from == Base::LiteralFloat) from = Base::Float;
  const int steps = std::abs(static_cast<int>(to) - static_cast<int>(from));
  if (computed_as(from) == computed_as(to)) return steps + (to < from ? 8 : 0);
  if (is_float(to)) return 32 + std::abs(static_cast<int>(to) - static_cast<int>(Base::Float));
  return is_float(from) ? kTruncatingCost : to == Base::Bool ? 64 : 24;
}

std::optional<int> shape_cost(const Type& from, const Type& to) {
  constexpr int kSpread = kReshapingCost, kCut = 4 * kReshapingCost;
  if (from.rows == to.rows && from.columns == to.columns) return from.kind == to.kind ? 0 : 1;
  if (from.size == 1) return kSpread;
  const bool both_matrices = from.kind == Type::Kind::Matrix && to.kind == Type::Kind::Matrix;
  if (from.size == to.size && !both_matrices) return from.is_grid() || to.is_grid() ? kSpread : 2;
  const bool fits =
      to.size == 1 || (both_matrices ? from.rows >= to.rows && from.columns >= to.columns
                                     : !from.is_grid() && !to.is_grid() && from.size >= to.size);
  return fits ? std::optional(kCut + 128 * static_cast<int>(from.size - to.size)) : std::nullopt;
}

// Which scalar of a value each scalar of its conversion comes from.
std::vector<std::uint32_t> conversion_picks(const Type& from, const Type& to) {
  std::vector<std::uint32_t> picks(to.size);
  const bool by_rows = from.kind == Type::Kind::Matrix && to.kind == Type::Kind::Matrix &&
                       from.rows >= to.rows && from.columns >= to.columns;
  for (std::uint32_t i = 0; i < to.size && from.size > 1; ++i)
    picks[i] = by_rows ? i / to.columns * from.columns + i % to.columns : i;
  return picks;
}

const Type& innermost_of(const Type& type) {
  return type.kind == Type::Kind::Array ? innermost_of(*type.element) : type;
}

// `sampler` stands for any of the old kinds, and a texture's element type only converts its texels.
bool objects_agree(const Type& from, const Type& to) {
  return from.kind == to.kind && (from.kind != Type::Kind::Stream || &from == &to) &&
         (from.dimension == to.dimension || from.dimension == Dimension::None ||
          to.dimension == Dimension::None);
}

}  // namespace

std::optional<int> conversion_cost(const Type& from, const Type& to) {
  if (&from == &to) return 0;
  if (from.is_numeric() && to.is_numeric()) {
    const std::optional<int> shape = shape_cost(from, to);
    return shape ? std::optional(*shape + base_cost(from.base, to.base)) : std::nullopt;
  }
  for (const Type* ancestor = from.parent; ancestor != nullptr; ancestor = ancestor->parent) {
    if (ancestor == &to) return kReshapingCost;
  }
  if (from.is_object()) return objects_agree(from, to) ? std::optional(1) : std::nullopt;
  if (from.kind == Type::Kind::Array && to.kind == Type::Kind::Array && from.length == to.length &&
      from.size == to.size)
    return conversion_cost(*from.element, *to.element);
  // An array of numbers converts to any other numbers, if they are as many.
  if (from.size == to.size && innermost_of(from).is_numeric() && innermost_of(to).is_numeric())
    return kReshapingCost + base_cost(innermost_of(from).base, innermost_of(to).base);
  return {};
}

const Type* Typing::number_type(const Expr* value) {
  if (!value->type->is_numeric())
    refuse(value->place, fmt::format("expected a number, and not a '{}'", value->type->name));
  return value->type;
}

const Expr* Typing::pick(const Expr* value, const Type* type, std::vector<std::uint32_t> picks,
                         const Place& place) {
  return add({.kind = Expr::Kind::Compose,
              .type = type,
              .place = place,
              .operands = {value},
              .picks = std::move(picks)});
}

const Expr* Typing::convert(const Expr* value, const Type* type) {
  if (value->type == type) return value;
  if (!conversion_cost(*value->type, *type)) {
    const bool lacks = value->type->is_numeric() && type->is_numeric();
    refuse(value->place, fmt::format("cannot convert '{}' to '{}'", value->type->name, type->name),
           lacks ? "give the further components, as in float4(v, 1)" : "");
  }
  return type->is_object() ? value
                           : pick(value, type, conversion_picks(*value->type, *type), value->place);
}

const Expr* Typing::cast(const Expr* value, const Type* type, const Place& place) {
  const Type& from = *value->type;
  if (type->kind == Type::Kind::Void)
    return add({.kind = Expr::Kind::Sequence, .type = type, .place = place, .operands = {value}});
  if (conversion_cost(from, *type)) return convert(value, type);
  if (from.kind == Type::Kind::Void || from.is_object() || type->is_object() ||
      (from.size != 1 && from.size < type->size))
    refuse(place, fmt::format("cannot cast '{}' to '{}'", from.name, type->name));
  return pick(value, type, conversion_picks(from, *type), place);
}

const Expr* Typing::compose(const Type* type, const Operands& values, const Place& place) {
  std::uint64_t given = 0;
  for (const Expr* value : values) {
    if (value->type->kind == Type::Kind::Void) refuse(value->place, "this has no value");
    given += value->type->size;
  }
  if (given != type->size)
    refuse(place,
           fmt::format("'{}' takes {} numbers, and is given {}", type->name, type->size, given));
  std::vector<std::uint32_t> picks(type->size);
  std::iota(picks.begin(), picks.end(), 0);
  return add({.kind = Expr::Kind::Compose,
              .type = type,
              .place = place,
              .operands = values,
              .picks = std::move(picks)});
}

const Type* Typing::common_type(const Operands& values, const Place& place) {
  const Type* shape = number_type(values[0]);
  Base base = shape->base;
  for (const Expr* value : values) {
    const Type* own = number_type(value);
    base = std::max(base, own->base);
    if (own->size == 1 && (shape->size > 1 || own->kind <= shape->kind)) continue;
    if (shape->size == 1) {
      shape = own;
    } else if (shape->kind == own->kind) {
      shape = types_.numeric(base, own->kind, std::min(shape->rows, own->rows),
                             std::min(shape->columns, own->columns));
    } else if (shape->size == own->size || (!shape->is_grid() && !own->is_grid())) {
      if (own->size < shape->size) shape = own;
    } else {
      refuse(place, fmt::format("'{}' and '{}' have no shape in common", shape->name, own->name),
             "for a matrix product, use mul");
    }
  }
  // A literal with a fraction makes whole numbers floats.
  const auto is_typed = [](const Expr* value) {
    return value->type->base != Base::LiteralInt && value->type->base != Base::LiteralFloat;
  };
  return types_.with_base(shape, base == Base::LiteralFloat && std::ranges::any_of(values, is_typed)
                                     ? Base::Float
                                     : base);
}

}  // namespace impasto::hlsl
