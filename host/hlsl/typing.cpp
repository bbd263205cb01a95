// The part of `Typing` that builds operators and calls.
#include "typing.h"

#include <fmt/core.h>

#include <algorithm>

#include "impasto/limits.h"
#include "operators.h"
#include "text.h"

namespace impasto::hlsl {
namespace {

using ExprKind = Expr::Kind;

// The places that a swizzle such as `zyx`, `_m01_m10` or `_12` names; nothing if it is none.
std::optional<std::vector<std::uint32_t>> swizzle_picks(std::string_view name, const Type& type) {
  std::vector<std::uint32_t> picks;
  if (type.kind != Type::Kind::Matrix) {
    const std::string_view letters = std::string_view("xyzw").find(name[0]) < 4 ? "xyzw" : "rgba";
    for (const char letter : name) {
      if (letters.find(letter) >= type.size) return {};
      picks.push_back(letters.find(letter));
    }
    name = {};
  }
  while (!name.empty()) {
    const std::size_t prefix = name.starts_with("_m") ? 2 : 1;
    if (name[0] != '_' || name.size() < prefix + 2) return {};
    const char first = prefix == 2 ? '0' : '1';
    const auto row = static_cast<std::uint32_t>(name[prefix] - first),
               column = static_cast<std::uint32_t>(name[prefix + 1] - first);
    if (row >= type.rows || column >= type.columns) return {};
    picks.push_back(row * type.columns + column);
    name.remove_prefix(prefix + 2);
  }
  return picks.size() <= 4 ? std::optional(picks) : std::nullopt;
}

// The variable that a part belongs to; null if the expression is not a part of one.
Variable* root_of(const Expr* target) {
  while (target->kind == ExprKind::Member || target->kind == ExprKind::Index ||
         (target->kind == ExprKind::Compose && target->operands.size() == 1))
    target = target->operands[0];
  return target->kind == ExprKind::Variable ? target->variable : nullptr;
}

}  // namespace

const Expr* Typing::add(Expr expr) {
  for (const Expr* operand : expr.operands) {
    expr.has_effects |= operand->has_effects;
    expr.depth = std::max(expr.depth, operand->depth + 1);
  }
  if (expr.depth > limits::kMaxExpressionDepth)
    refuse_limit(expr.place, "the depth of this expression", limits::kMaxExpressionDepth);
  // A few words can make a large array, or read one.
  if ((scalars_composed_ += expr.picks.size() + expr.type->size / 64) > limits::kMaxShaderTokens)
    refuse_limit(expr.place, "the count of numbers that this program converts and copies",
                 limits::kMaxShaderTokens);
  return &tree_.expressions.emplace_back(std::move(expr));
}

const Expr* Typing::constant(double number, Base base, const Place& place) {
  return add({.type = types_.numeric(base), .place = place, .number = number});
}

const Expr* Typing::read(Variable& variable, const Place& place) {
  return add(
      {.kind = ExprKind::Variable, .type = variable.type, .place = place, .variable = &variable});
}

Variable& Typing::temporary(const Type* type, const Place& place) {
  return tree_.variables.emplace_back(Variable{.type = type, .place = place});
}

const Expr* Typing::let(const Expr* value, const std::function<const Expr*(const Expr*)>& use) {
  Variable& held = temporary(value->type, value->place);
  const Expr* body = use(read(held, value->place));
  return add({.kind = ExprKind::Let,
              .type = body->type,
              .place = body->place,
              .operands = {value, body},
              .variable = &held});
}

const Expr* Typing::unsupported(const Type* type, const Place& place, std::string why) {
  return add({.kind = ExprKind::Unsupported,
              .type = type,
              .place = place,
              .symbol = tree_.sources.texts.emplace_back(std::move(why)),
              .has_effects = true});
}

const Expr* Typing::swizzle(const Expr* value, const Token& name) {
  const auto picks = swizzle_picks(name.text, *value->type);
  if (!picks)
    refuse(name.place, fmt::format("'{}' has no component '{}'", value->type->name, name.text));
  return pick(value, types_.vector(value->type->base, picks->size()), *picks, name.place);
}

const Expr* Typing::member(const Expr* value, const Token& name) {
  const Type& type = *value->type;
  if (type.is_numeric()) return swizzle(value, name);
  if (type.kind == Type::Kind::Array && name.is("Length"))
    return constant(type.length, Base::Uint, name.place);
  const Member* found = type.member(name.text);
  if (found == nullptr) {
    std::vector<std::string_view> names;
    for (const Member& each : type.members) names.emplace_back(each.name);
    refuse(name.place, fmt::format("'{}' has no member '{}'", type.name, name.text),
           suggest(name.text, names));
  }
  return add({.kind = ExprKind::Member,
              .type = found->type,
              .place = name.place,
              .operands = {value},
              .index = static_cast<std::uint32_t>(found - type.members.data())});
}

const Expr* Typing::index(const Expr* value, const Expr* position, const Place& place) {
  const Type& type = *value->type;
  if (type.is_object()) return index_object(*this, value, position, place);
  if (!type.is_numeric() && type.kind != Type::Kind::Array)
    refuse(place, fmt::format("'{}' has no elements", type.name));
  const Type* element = type.kind == Type::Kind::Array ? type.element
                        : type.kind == Type::Kind::Matrix
                            ? types_.numeric(type.base, Type::Kind::Vector, 1, type.columns)
                            : types_.numeric(type.base);
  const Base base = computed_as(number_type(position)->base) == Base::Uint ? Base::Uint : Base::Int;
  return add({.kind = ExprKind::Index,
              .type = element,
              .place = place,
              .operands = {value, convert(position, types_.numeric(base))}});
}

const Expr* Typing::unary(std::string_view symbol, const Expr* value, const Place& place) {
  const Base own = number_type(value)->base;
  if (symbol == "~" && is_float(own))
    refuse(place, fmt::format("'~' takes whole numbers, and not a '{}'", value->type->name));
  value = convert(value, symbol == "!" ? Base::Bool : own == Base::Bool ? Base::Int : own);
  if (symbol == "+") return value;
  return add({.kind = ExprKind::Unary,
              .type = value->type,
              .place = place,
              .operands = {value},
              .symbol = symbol});
}

const Expr* Typing::binary(std::string_view symbol, const Expr* left, const Expr* right,
                           const Place& place) {
  const Type* common = common_type({left, right}, place);
  if (is_bitwise(symbol) && is_float(common->base))
    refuse(place, fmt::format("'{}' takes whole numbers, and not '{}' and '{}'", symbol,
                              left->type->name, right->type->name));
  Base base = is_shift(symbol) ? left->type->base : common->base;
  if (base == Base::Bool && symbol != "==" && symbol != "!=") base = Base::Int;
  common = types_.with_base(common, is_logical(symbol) ? Base::Bool : base);
  return add({.kind = ExprKind::Binary,
              .type = is_comparison(symbol) ? types_.with_base(common, Base::Bool) : common,
              .place = place,
              .operands = {convert(left, common), convert(right, common)},
              .symbol = symbol});
}

const Expr* Typing::select(const Expr* test, const Expr* first, const Expr* second,
                           const Place& place) {
  const Type* type = first->type;
  if (type->kind == Type::Kind::Void) refuse(first->place, "this has no value");
  if (type->is_numeric()) {
    const Base base = common_type({first, second}, place)->base;
    type = types_.with_base(common_type({first, second, test}, place), base);
  }
  const bool by_component = type->is_numeric() && number_type(test)->size > 1;
  return add({.kind = ExprKind::Select,
              .type = type,
              .place = place,
              .operands = {by_component ? convert(test, types_.with_base(type, Base::Bool))
                                        : condition(test),
                           convert(first, type), convert(second, type)}});
}

const Expr* Typing::sequence(Operands values) {
  const Expr* last = values.back();
  return values.size() == 1 ? last
                            : add({.kind = ExprKind::Sequence,
                                   .type = last->type,
                                   .place = last->place,
                                   .operands = std::move(values)});
}

void Typing::mark_written(const Expr* target) {
  const Expr* whole = target;
  for (; !whole->operands.empty(); whole = whole->operands[0]) {
    if (std::set(whole->picks.begin(), whole->picks.end()).size() < whole->picks.size())
      refuse(whole->place, "this names a component twice, and cannot be assigned to");
  }
  if (whole->kind == ExprKind::Unsupported) return;
  Variable* variable = root_of(target);
  if (variable == nullptr) refuse(target->place, "this is no variable, and cannot be assigned to");
  if (variable->is_const)
    refuse(target->place, fmt::format("'{}' is const, and cannot be assigned to", variable->name));
  variable->is_written = true;
}

const Expr* Typing::initialize(Variable& variable, const Expr* value) {
  return add({.kind = ExprKind::Assign,
              .type = variable.type,
              .place = variable.place,
              .operands = {read(variable, variable.place), convert(value, variable.type)},
              .has_effects = true});
}

const Expr* Typing::assign(const Expr* target, const Expr* value, const Place& place) {
  mark_written(target);
  return add({.kind = ExprKind::Assign,
              .type = target->type,
              .place = place,
              .operands = {target, convert(value, target->type)},
              .has_effects = true});
}

const Expr* Typing::update(std::string_view symbol, const Expr* target, const Expr* value,
                           const Place& place, bool postfix) {
  mark_written(target);
  Variable& old = temporary(target->type, place);
  return add({.kind = ExprKind::Assign,
              .type = target->type,
              .place = place,
              .operands = {target, convert(binary(symbol, read(old, target->place), value, place),
                                           target->type)},
              .symbol = postfix ? "postfix" : "",
              .previous = &old,
              .has_effects = true});
}

std::pair<const Function*, int> Typing::choose(std::span<Function* const> overloads,
                                               const Operands& arguments) {
  std::pair<const Function*, int> best{nullptr, 0};
  std::int64_t least = INT64_MAX;
  for (const Function* function : overloads) {
    const std::vector<Variable*>& parameters = function->parameters;
    bool fits = arguments.size() <= parameters.size();
    std::int64_t total = 0;
    int worst = 0;
    for (std::size_t i = 0; i < parameters.size() && fits; ++i) {
      const Variable& parameter = *parameters[i];
      if (i >= arguments.size()) {
        fits = parameter.initializer != nullptr;
        continue;
      }
      const std::optional<int> in =
          parameter.is_in ? conversion_cost(*arguments[i]->type, *parameter.type) : 0;
      const std::optional<int> out =
          parameter.is_out ? conversion_cost(*parameter.type, *arguments[i]->type) : 0;
      fits = in && out;
      total += in.value_or(0) + out.value_or(0);
      worst = std::max({worst, in.value_or(0), out.value_or(0)});
    }
    // Of two that tie, the later wins: a user's function may take the place of one of Impasto's.
    if (fits && total <= least) least = total, best = {function, worst};
  }
  return best;
}

const Expr* Typing::out_argument(const Expr* target, const Variable& parameter) {
  mark_written(target);
  Expr argument{.kind = ExprKind::OutArgument,
                .type = parameter.type,
                .place = target->place,
                .variable = &temporary(parameter.type, target->place),
                .has_effects = true};
  argument.operands = {target, convert(read(*argument.variable, target->place), target->type)};
  if (parameter.is_in) {
    argument.previous = &temporary(target->type, target->place);
    argument.operands.push_back(convert(read(*argument.previous, target->place), parameter.type));
  }
  return add(std::move(argument));
}

const Expr* Typing::call(const Function& function, const Operands& arguments, const Place& place) {
  if (function.is_method && function.parameters[0]->is_out &&
      (root_of(arguments[0]) == nullptr || root_of(arguments[0])->is_const)) {
    return let(arguments[0], [&](const Expr* copy) {
      Operands on_copy = arguments;
      on_copy[0] = copy;
      return call(function, on_copy, place);
    });
  }
  Expr made{.kind = ExprKind::Call,
            .type = function.result,
            .place = place,
            .function = &function,
            .has_effects = function.has_effects};
  for (const Variable* parameter : function.parameters) {
    const Expr* given = made.operands.size() < arguments.size() ? arguments[made.operands.size()]
                                                                : parameter->initializer;
    made.operands.push_back(parameter->is_out ? out_argument(given, *parameter)
                                              : convert(given, parameter->type));
  }
  return add(std::move(made));
}

const Expr* Typing::intrinsic(Operation operation, const Type* type, Operands operands,
                              const Place& place) {
  return add({.kind = ExprKind::Intrinsic,
              .type = type,
              .place = place,
              .operands = std::move(operands),
              .operation = keep(std::move(operation))});
}

}  // namespace impasto::hlsl
