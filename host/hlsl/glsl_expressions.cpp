// The part of `GlslWriter` that writes expressions.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "evaluator.h"
#include "glsl_writer.h"
#include "operators.h"
#include "text.h"

namespace impasto::hlsl {
namespace {

std::string literal_of(double number, Base base) {
  if (base == Base::Bool) return number != 0 ? "true" : "false";
  if (computed_as(base) == Base::Uint) return fmt::format("{:.0f}u", number);
  if (!is_float(base))
    return number >= 0 ? fmt::format("{:.0f}", number)
                       : fmt::format("int({:.0f}u)", number + 0x1p32);
  if (!std::isfinite(number))
    return std::isnan(number) ? "(0.0 / 0.0)" : number > 0 ? "(1.0 / 0.0)" : "(-1.0 / 0.0)";
  std::string text = fmt::format("{}", number);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return text[0] == '-' ? '(' + text + ')' : text;
}

// Whether GLSL has it as a scalar or a vector.
bool is_line(const Type& type) { return type.is_numeric() && !type.is_grid(); }

bool is_identity(const std::vector<std::uint32_t>& picks) {
  for (std::size_t i = 0; i < picks.size(); ++i) {
    if (picks[i] != i) return false;
  }
  return true;
}

std::string swizzled(const std::string& text, std::uint32_t size,
                     const std::vector<std::uint32_t>& picks) {
  if (picks.size() == size && is_identity(picks)) return text;
  std::string result = (is_digit(text[0]) ? '(' + text + ')' : text) + '.';
  for (const std::uint32_t pick : picks) result += "xyzw"[pick];
  return result;
}

// The GLSL of an operator on `size` components. Its `&&`, `||` and `?:` would skip an operand, and
// its `%` is for whole numbers that are not negative.
std::string pattern_of(const Expr& expr, std::uint32_t size) {
  static const std::map<std::string_view, const char*> kComparisons = {
      {"==", "equal"},      {"!=", "notEqual"},      {"<", "lessThan"},
      {">", "greaterThan"}, {"<=", "lessThanEqual"}, {">=", "greaterThanEqual"}};
  const std::string_view symbol = expr.symbol;
  if (expr.kind == Expr::Kind::Intrinsic) return expr.operation->glsl;
  if (expr.kind == Expr::Kind::Select) return "mix($2, $1, $0)";
  if (expr.kind == Expr::Kind::Unary)
    return symbol == "!" && size > 1 ? "not($0)" : fmt::format("({}$0)", symbol);
  if (is_logical(symbol))
    return symbol == "&&" ? "mix($T(false), $1, $0)" : "mix($1, $T(true), $0)";
  if (is_comparison(symbol) && size > 1) return fmt::format("{}($0, $1)", kComparisons.at(symbol));
  if (is_shift(symbol)) return fmt::format("($0 {} ($1 & $T(31)))", symbol);
  const Base base = computed_as(expr.type->base);
  if (symbol == "%" && base != Base::Uint)
    return is_float(base) ? "($0 - $1 * trunc($0 / $1))" : "($0 - $1 * ($0 / $1))";
  return fmt::format("($0 {} $1)", symbol);
}

}  // namespace

std::string GlslWriter::converted_text(const std::string& text, Base from, Base to,
                                       std::uint32_t size) {
  if (computed_as(from) == computed_as(to)) return text;
  // The upper bound is the largest float under 2³².
  const bool clamps = is_float(from) && computed_as(to) == Base::Uint;
  return fmt::format(fmt::runtime(clamps ? "{}(clamp({}, 0.0, 4294967040.0))" : "{}({})"),
                     vector_name(to, size), text);
}

std::string GlslWriter::copy_of(const std::string& text, const Type& type) {
  std::string name = local(type);
  line(fmt::format("{} = {};", name, text));
  return name;
}

std::string GlslWriter::held(const std::string& text, const Type& type) {
  return text.find_first_of("( ") == std::string::npos && !is_digit(text[0]) ? text
                                                                             : copy_of(text, type);
}

std::vector<GlslWriter::Leaf> GlslWriter::leaves_of(const std::string& text, const Type& type) {
  if (!type.is_aggregate() && type.size == 1) return {{text, type.base, type.is_object()}};
  std::vector<Leaf> leaves;
  const auto add = [&](const std::string& part, const Type& part_type) {
    std::ranges::move(leaves_of(part, part_type), std::back_inserter(leaves));
  };
  for (std::size_t i = 0; i < type.members.size(); ++i)
    add(fmt::format("{}.m{}", text, i), *type.members[i].type);
  for (std::uint32_t i = 0; i < type.length && type.size > 0; ++i)
    add(fmt::format("{}[{}]", text, i), *type.element);
  for (std::uint32_t i = 0; i < type.size && type.is_numeric(); ++i)
    leaves.push_back(
        {type.is_grid() ? fmt::format("{}[{}].{}", text, i / type.columns, "xyzw"[i % type.columns])
                        : fmt::format("{}.{}", text, "xyzw"[i]),
         type.base});
  return leaves;
}

std::string GlslWriter::assemble(const Type& type, std::span<const Leaf>& leaves) {
  const auto take = [&](std::uint32_t count) {
    std::vector<std::string> scalars;
    // An object's number is no value, and no value is an object's number.
    for (const Leaf& leaf : leaves.first(count))
      scalars.push_back(leaf.is_object != type.is_object()
                            ? literal_of(0, type.is_object() ? Base::Int : type.base)
                            : converted_text(leaf.text, leaf.base, type.base, 1));
    leaves = leaves.subspan(count);
    return count == 1
               ? scalars[0]
               : fmt::format("{}({})", vector_name(type.base, count), fmt::join(scalars, ", "));
  };
  weigh(1, {});
  if (!type.is_aggregate() && !type.is_grid()) return take(type.size);
  std::vector<std::string> parts;
  for (const Member& member : type.members) parts.push_back(assemble(*member.type, leaves));
  for (std::uint32_t i = 0; i < type.length; ++i) parts.push_back(assemble(*type.element, leaves));
  for (std::uint32_t i = 0; i < type.rows && type.is_grid(); ++i)
    parts.push_back(take(type.columns));
  if (parts.empty()) parts.emplace_back("0");
  return fmt::format("{}({})", type_name(type), fmt::join(parts, ", "));
}

std::string GlslWriter::constant_text(const Type& type, const Scalars& scalars) {
  std::vector<Leaf> leaves;
  for (const Type* leaf : type.leaves())
    leaves.push_back({literal_of(scalars[leaves.size()], leaf->base), leaf->base});
  std::span<const Leaf> rest = leaves;
  return assemble(type, rest);
}

std::vector<std::string> GlslWriter::values(std::span<const Expr* const> operands) {
  std::size_t settled = operands.size();  // No operand after this one has an effect.
  while (settled > 0 && !operands[settled - 1]->has_effects) --settled;
  std::vector<std::string> texts;
  for (const Expr* operand : operands) {
    const std::string text = value(*operand);
    texts.push_back(texts.size() + 1 < settled && operand->kind != Expr::Kind::Constant
                        ? copy_of(text, *operand->type)
                        : text);
  }
  return texts;
}

// An index that is out of range takes the nearest element. The back end sees to that for the rest,
// but GLSL refuses a constant one.
std::string GlslWriter::element_of(const std::string& whole, const Expr& index_expr,
                                   const std::string& position) {
  const Type& type = *index_expr.operands[0]->type;
  const std::uint32_t count = type.kind == Type::Kind::Array    ? type.length
                              : type.kind == Type::Kind::Matrix ? type.rows
                                                                : type.columns;
  if (count == 1 && type.kind != Type::Kind::Array) return whole;
  const Expr& index = *index_expr.operands[1];
  if (const std::optional<Scalars> known =
          index.has_effects ? std::nullopt : Evaluator().evaluate(index))
    return fmt::format("{}[{:.0f}]", whole, std::clamp<double>((*known)[0], 0, count - 1));
  // Through a variable, even what GLSL can work out and the evaluator cannot is no constant.
  return fmt::format("{}[{}]", whole, held(position, *index.type));
}

std::string GlslWriter::compose(const Expr& expr) {
  const Type& type = *expr.type;
  std::vector<std::string> texts = values(expr.operands);
  weigh(type.size / 4, expr.place);
  const bool in_order = is_identity(expr.picks);
  if (texts.size() == 1) {
    const Type& from = *expr.operands[0]->type;
    if (in_order && from.size == type.size && type_name(from) == type_name(type)) return texts[0];
    if (is_line(from) && is_line(type)) {
      if (from.size > 1)
        return converted_text(swizzled(texts[0], from.size, expr.picks), from.base, type.base,
                              type.size);
      return fmt::format("{}({})", type_name(type),
                         converted_text(texts[0], from.base, type.base, 1));
    }
  } else if (type.is_numeric() && (is_line(type) || is_float(type.base)) &&
             std::ranges::all_of(expr.operands,
                                 [](const Expr* each) { return is_line(*each->type); })) {
    for (std::size_t i = 0; i < texts.size(); ++i)
      texts[i] = converted_text(texts[i], expr.operands[i]->type->base, type.base,
                                expr.operands[i]->type->size);
    return fmt::format("{}({})", type_name(type), fmt::join(texts, ", "));
  }
  std::vector<Leaf> all, picked;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const Expr& operand = *expr.operands[i];
    weigh(operand.type->size / 4, expr.place);
    const bool is_read_once =
        operand.kind == Expr::Kind::Constant ||
        (in_order && operand.type->size == 1 && !operand.type->is_aggregate());
    std::ranges::move(
        leaves_of(is_read_once ? texts[i] : held(texts[i], *operand.type), *operand.type),
        std::back_inserter(all));
  }
  picked.reserve(expr.picks.size());
  for (const std::uint32_t pick : expr.picks) picked.push_back(all[pick]);
  std::span<const Leaf> rest = picked;
  return assemble(type, rest);
}

std::string GlslWriter::fill_pattern(std::string_view pattern, std::vector<std::string> operands,
                                     std::span<const Expr* const> types, const std::string& result,
                                     const std::string& texture) {
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const std::string mark = fmt::format("${}", i);
    const bool is_repeated = pattern.find(mark) != pattern.rfind(mark);
    if (is_repeated && types[i]->kind != Expr::Kind::Constant &&
        operands[i].find_first_of("( ") != std::string::npos && !types[i]->type->is_grid())
      operands[i] = copy_of(operands[i], *types[i]->type);
    if (is_digit(operands[i][0])) operands[i] = '(' + operands[i] + ')';  // A swizzle may follow.
  }
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '$') {
      text += pattern[i];
      continue;
    }
    const char mark = pattern[++i];
    text += mark == 'T' ? result : mark == 'S' ? texture : operands[mark - '0'];
  }
  return text;
}

std::string GlslWriter::operate(const Expr& expr) {
  const Type& type = *expr.type;
  if (expr.operation != nullptr && expr.operation->needs_fragment)
    check_stage(expr, ShaderStage::Fragment, "ddx, ddy or fwidth");
  std::vector<std::string> texts = values(expr.operands);
  // Between two variables, GLSL's `?:` makes no branch.
  if (expr.kind == Expr::Kind::Select && expr.operands[0]->type->size == 1) {
    const std::string first = copy_of(texts[1], type), second = copy_of(texts[2], type);
    return fmt::format("({} ? {} : {})", texts[0], first, second);
  }
  if (!type.is_grid() || (expr.operation != nullptr && !expr.operation->by_component))
    return fill_pattern(pattern_of(expr, type.size), texts, expr.operands, type_name(type));
  for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = held(texts[i], *expr.operands[i]->type);
  std::vector<std::string> rows;
  for (std::uint32_t row = 0; row < type.rows; ++row) {
    std::vector<std::string> parts = texts;
    for (std::size_t i = 0; i < parts.size(); ++i)
      parts[i] += expr.operands[i]->type->is_grid() ? fmt::format("[{}]", row) : "";
    rows.push_back(fill_pattern(pattern_of(expr, type.columns), parts, expr.operands,
                                vector_name(type.base, type.columns)));
  }
  return fmt::format("{}({})", type_name(type), fmt::join(rows, ", "));
}

std::string GlslWriter::sample(const Expr& expr) {
  if (expr.operation->needs_fragment)
    check_stage(expr, ShaderStage::Fragment, "a mipmap's bias or level of detail");
  const Variable *texture = known_object(*expr.operands[0]),
                 *sampler = known_object(*expr.operands[1]);
  const std::span<const Expr* const> rest = std::span(expr.operands).subspan(2);
  if (texture != nullptr && sampler != nullptr)
    return fill_pattern(expr.operation->glsl, values(rest), rest, "",
                        texture_name(*texture, *sampler, expr));
  const bool is_one_object = expr.operands[0] == expr.operands[1];
  std::vector<std::string> texts = values(std::span(expr.operands).subspan(is_one_object ? 1 : 0)),
                           parameters;
  if (is_one_object) texts.insert(texts.begin(), std::string(texts[0]));
  for (const Expr* operand : expr.operands)
    parameters.push_back(fmt::format("{} p{}", type_name(*operand->type), parameters.size()));
  const std::string name = next_name('f');
  indirect_reads_.push_back(
      {fmt::format("{} {}({})", type_name(*expr.type), name, fmt::join(parameters, ", ")), &expr});
  return fmt::format("{}({})", name, fmt::join(texts, ", "));
}

GlslWriter::Target GlslWriter::target_of(const Expr& expr) {
  if (expr.kind == Expr::Kind::Unsupported) value(expr);
  if (expr.kind == Expr::Kind::Variable) return {expr.type, name_of(*expr.variable)};
  Target whole = target_of(*expr.operands[0]);
  const Type& from = *whole.type;
  const auto part = [&](std::size_t first) {
    const auto leaves = std::span(whole.leaves).subspan(first, expr.type->size);
    return Target{expr.type, "", {leaves.begin(), leaves.end()}};
  };
  if (expr.kind == Expr::Kind::Member)
    return whole.text.empty() ? part(from.offset_of(expr.index))
                              : Target{expr.type, fmt::format("{}.m{}", whole.text, expr.index)};
  if (expr.kind == Expr::Kind::Index) {
    // The index is kept, since what follows may change the variables that it is made from.
    const Expr& index = *expr.operands[1];
    const std::optional<Scalars> known =
        index.has_effects ? std::nullopt : Evaluator().evaluate(index);
    if (!whole.text.empty())
      return {expr.type,
              element_of(whole.text, expr, known ? "" : copy_of(value(index), *index.type))};
    if (!known)
      refuse_unsupported(
          index.place,
          "an index into a cast or a matrix's swizzle must be a constant, to assign to it");
    const std::uint32_t each = std::max(expr.type->size, 1U),
                        last = std::max(from.size / each, 1U) - 1;
    return part(static_cast<std::size_t>(std::clamp<double>((*known)[0], 0, last)) *
                expr.type->size);
  }
  if (!whole.text.empty() && is_line(from) && is_line(*expr.type) &&
      computed_as(from.base) == computed_as(expr.type->base))
    return {expr.type, swizzled(whole.text, from.size, expr.picks)};
  weigh(from.size, expr.place);
  if (!whole.text.empty()) whole.leaves = leaves_of(whole.text, from);
  Target picked{expr.type};
  for (const std::uint32_t pick : expr.picks) picked.leaves.push_back(whole.leaves[pick]);
  return picked;
}

std::string GlslWriter::load(const Target& target) {
  std::span<const Leaf> leaves = target.leaves;
  return target.text.empty() ? assemble(*target.type, leaves) : target.text;
}

void GlslWriter::store(const Target& target, const std::string& text) {
  if (!target.text.empty()) return line(fmt::format("{} = {};", target.text, text));
  const std::vector<Leaf> given = leaves_of(copy_of(text, *target.type), *target.type);
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Leaf& leaf = target.leaves[i];
    if (leaf.is_object == given[i].is_object)
      line(fmt::format("{} = {};", leaf.text,
                       converted_text(given[i].text, given[i].base, leaf.base, 1)));
  }
}

std::string GlslWriter::assign(const Expr& expr, bool gives_value) {
  const Target target = target_of(*expr.operands[0]);
  const bool gives_old = gives_value && expr.symbol == "postfix";
  if (expr.previous != nullptr)
    body_.names[expr.previous] = gives_old || expr.operands[1]->has_effects
                                     ? copy_of(load(target), *expr.type)
                                     : load(target);
  std::string text = value(*expr.operands[1]);
  if (gives_value && !gives_old) text = copy_of(text, *expr.type);
  store(target, text);
  return gives_old ? body_.names[expr.previous] : text;
}

std::string GlslWriter::call(const Expr& expr) {
  std::vector<const Variable*> objects;
  std::vector<std::string> arguments;
  std::vector<std::pair<Target, const Expr*>> outputs;
  for (const Expr* operand : expr.operands) {
    const bool is_constant_object =
        operand->type->is_object() && !expr.function->parameters[objects.size()]->is_written;
    if (objects.emplace_back(is_constant_object ? known_object(*operand) : nullptr) != nullptr)
      continue;
    if (operand->kind != Expr::Kind::OutArgument) {
      const std::string text = value(*operand);
      const bool may_change =
          std::ranges::any_of(std::span(expr.operands).subspan(objects.size()), &Expr::has_effects);
      arguments.push_back(may_change ? copy_of(text, *operand->type) : text);
      continue;
    }
    // The function gets a variable of its own, which is copied back after the call.
    outputs.emplace_back(target_of(*operand->operands[0]), operand->operands[1]);
    arguments.push_back(name_of(*operand->variable));
    if (operand->previous == nullptr) continue;
    body_.names[operand->previous] = load(outputs.back().first);
    line(fmt::format("{} = {};", arguments.back(), value(*operand->operands[2])));
  }
  std::string text = fmt::format("{}({})", function_name(*expr.function, objects, expr.place),
                                 fmt::join(arguments, ", "));
  if (expr.type->kind == Type::Kind::Void) {
    line(std::exchange(text, "") + ';');
  } else if (expr.has_effects) {
    text = copy_of(text, *expr.type);
  }
  for (const auto& [target, stored] : outputs) store(target, value(*stored));
  return text;
}

void GlslWriter::check_stage(const Expr& expr, ShaderStage wanted, const char* what) const {
  if (stage_ != wanted)
    refuse(expr.place, fmt::format("the {} function uses {}, which only a {} function can",
                                   impasto::name_of(stage_), what, impasto::name_of(wanted)));
}

void GlslWriter::run(const Expr& expr) {
  if (expr.kind == Expr::Kind::Assign) {
    weigh(1, expr.place);
    assign(expr, false);
  } else if (expr.kind == Expr::Kind::Sequence) {
    for (const Expr* operand : expr.operands) run(*operand);
  } else if (expr.has_effects) {
    value(expr);
  }
}

std::string GlslWriter::value(const Expr& expr) {
  using enum Expr::Kind;
  weigh(expr.kind <= Member ? 0 : 1, expr.place);
  const std::vector<const Expr*>& operands = expr.operands;
  switch (expr.kind) {
    case Constant: return literal_of(expr.number, expr.type->base);
    case Variable: return name_of(*expr.variable);
    case Member: return fmt::format("{}.m{}", value(*operands[0]), expr.index);
    case Index: {
      const std::vector<std::string> texts = values(operands);
      return element_of(texts[0], expr, texts[1]);
    }
    case Compose: return compose(expr);
    case Assign: return assign(expr, true);
    case Sequence:
      for (const Expr* operand : std::span(operands).first(operands.size() - 1)) run(*operand);
      return expr.type->kind == Type::Kind::Void ? (run(*operands.back()), "")
                                                 : value(*operands.back());
    case Let:
      store({expr.variable->type, name_of(*expr.variable)}, value(*operands[0]));
      return value(*operands[1]);
    case Call: return call(expr);
    case Sample: return sample(expr);
    case Discard: {
      check_stage(expr, ShaderStage::Fragment, "clip or discard");
      const std::string test = value(*operands[0]);
      locate(expr.place);
      line(fmt::format("if ({}) demote;", test));
      return {};
    }
    case Append:
    case RestartStrip:
      check_stage(expr, ShaderStage::Geometry, "a stream");
      if (operands[0]->type->element != stream_)
        refuse(expr.place, "Append takes one vertex, of the type of its stream");
      line(expr.kind == Append ? fmt::format("im_append({});", value(*operands[1]))
                               : "EndPrimitive();");
      return {};
    case Unsupported: refuse_unsupported(expr.place, std::string(expr.symbol));
    default: return operate(expr);
  }
}

}  // namespace impasto::hlsl
