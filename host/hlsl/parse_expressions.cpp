// Reads expressions. `Typing` gives them their types.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "evaluator.h"
#include "operators.h"
#include "parser.h"
#include "text.h"

namespace impasto::hlsl {
namespace {

template <typename Items, typename TypeOf>
std::string type_list(const Items& items, const TypeOf& type_of) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(std::invoke(type_of, item)->name);
  return fmt::format("({})", fmt::join(names, ", "));
}

[[noreturn]] void refuse_call(const Token& name, const Operands& arguments,
                              std::span<Function* const> overloads) {
  constexpr std::size_t kShown = 3;
  std::vector<std::string> forms;
  for (const Function* function : overloads.first(std::min(overloads.size(), kShown)))
    forms.push_back(type_list(function->parameters, &Variable::type));
  refuse(name.place,
         fmt::format("no function '{}' takes {}", name.text, type_list(arguments, &Expr::type)),
         forms.empty() ? "" : fmt::format("it takes {}", fmt::join(forms, " or ")));
}

}  // namespace

const Expr* Parser::read_expression() {
  Operands values{read_assignment()};
  while (accept(",")) values.push_back(read_assignment());
  return typing_.sequence(std::move(values));
}

const Expr* Parser::read_assignment() {
  const Nested nested(*this);
  const Expr* left = read_binary(1);
  const Token& symbol = peek();
  if (accept("?")) {
    const Expr* first = read_expression();
    expect(":");
    return typing_.select(left, first, read_assignment(), symbol.place);
  }
  if (accept("=")) return typing_.assign(left, read_assignment(), symbol.place);
  if (symbol.kind != Token::Kind::Symbol || !symbol.text.ends_with('=')) return left;
  take();
  return typing_.update(symbol.text.substr(0, symbol.text.size() - 1), left, read_assignment(),
                        symbol.place);
}

const Expr* Parser::read_binary(int least_precedence) {
  const Expr* left = read_unary();
  while (peek().kind == Token::Kind::Symbol && precedence_of(peek().text) >= least_precedence) {
    const Token& symbol = take();
    const Nested nested(*this);
    left = typing_.binary(symbol.text, left, read_binary(precedence_of(symbol.text) + 1),
                          symbol.place);
  }
  return left;
}

const Expr* Parser::read_unary() {
  const Token& first = peek();
  if (first.is("++") || first.is("--") || first.is("+") || first.is("-") || first.is("!") ||
      first.is("~")) {
    const Nested nested(*this);
    take();
    const bool is_plain_number = std::ranges::all_of(peek().text, is_digit);
    const Expr* value = read_unary();
    // Without a suffix, a number is unsigned only until it gets a sign.
    if (first.is("-") && is_plain_number && value->kind == Expr::Kind::Constant &&
        value->type->base == Base::Uint)
      return typing_.constant(-value->number,
                              value->number > 0x1p31 ? Base::LiteralFloat : Base::LiteralInt,
                              first.place);
    return first.text.size() == 1
               ? typing_.unary(first.text, value, first.place)
               : typing_.update(first.text.substr(1), value,
                                typing_.constant(1, Base::LiteralInt, first.place), first.place);
  }
  // A type in brackets is a cast, unless it goes on as a constructor.
  if (first.is("(") && is_type_at(1) && !peek(2).is("(")) {
    const Nested nested(*this);
    const std::size_t start = at_++;
    read_qualifiers();
    const Type* type = read_dimensions(read_type());
    if (accept(")")) return typing_.cast(read_unary(), type, first.place);
    at_ = start;
  }
  return read_postfix(read_primary());
}

const Expr* Parser::read_postfix(const Expr* value) {
  for (;;) {
    const Token& symbol = peek();
    if (accept("[")) {
      const Expr* position = read_expression();
      expect("]");
      value = typing_.index(value, position, symbol.place);
    } else if (accept(".")) {
      const Token& name = expect_name();
      if (value->type->is_object() && (name.is("mips") || name.is("sample"))) {
        value = read_texel_of_level(value, name);
        continue;
      }
      value =
          peek().is("(") ? call_method(value, name, read_arguments()) : typing_.member(value, name);
    } else if (accept("++") || accept("--")) {
      value =
          typing_.update(symbol.text.substr(1), value,
                         typing_.constant(1, Base::LiteralInt, symbol.place), symbol.place, true);
    } else {
      return value;
    }
  }
}

// `t.mips[level][place]` is `t.Load(int3(place, level))`.
const Expr* Parser::read_texel_of_level(const Expr* texture, Token name) {
  std::array<const Expr*, 2> indices{};
  for (const Expr*& index : indices) {
    expect("[");
    index = typing_.convert(read_expression(), Base::Int);
    expect("]");
  }
  const std::uint32_t size = std::min(indices[1]->type->size + 1, 4U);
  name.text = "Load";
  return call_object_method(
      typing_, texture, name,
      {typing_.compose(types_.vector(Base::Int, size), {indices[1], indices[0]}, name.place)});
}

const Expr* Parser::read_primary() {
  const Token& first = peek();
  if (first.kind == Token::Kind::Number) return read_number(take());
  if (first.kind == Token::Kind::String)
    return typing_.unsupported(types_.named("string"), take().place, "strings are not supported");
  if (first.is("(")) return read_bracketed();
  if (accept("true") || accept("false"))
    return typing_.constant(first.is("true") ? 1 : 0, Base::Bool, first.place);
  if (!first.is_word() && !first.is("::")) refuse_expecting("a value");
  const auto is_function = [](const Symbol& symbol) { return !symbol.functions.empty(); };
  if (is_type_at(0) && find(std::string(first.text), is_function) == nullptr) {
    const Type* type = read_dimensions(read_type());
    const Operands values = read_arguments();
    // One value is cast, as Cg allowed.
    return values.size() == 1 && values[0]->type->size != type->size
               ? typing_.cast(values[0], type, first.place)
               : typing_.compose(type, values, first.place);
  }
  const std::string name = read_qualified_name();
  const Token& last = tokens_[at_ - 1];
  return peek().is("(") ? call(name, last, read_arguments()) : read_name(name, last);
}

const Expr* Parser::read_number(const Token& token) {
  const std::string text = lower(token.text);
  if (text.find("#inf") != std::string::npos)
    return typing_.constant(HUGE_VAL, Base::Float, token.place);
  const bool is_hex = text.starts_with("0x");
  const std::string digits = text.substr(0, text.find_last_not_of(is_hex ? "ul" : "ulfh") + 1),
                    suffix = text.substr(digits.size());
  const char* end = digits.data() + digits.size();
  if (!is_hex && text.find_first_of(".efh") != std::string::npos) {
    double number = 0;
    const auto [stop, error] = std::from_chars(digits.data(), end, number);
    if (error == std::errc::result_out_of_range)
      number = digits.find('-') != std::string::npos ? 0 : HUGE_VAL;
    const Base base = suffix == "h" ? Base::Half : suffix == "f" ? Base::Float : Base::LiteralFloat;
    if (stop == end && suffix.size() <= 1)
      return typing_.constant(converted(number, Base::LiteralFloat, base), base, token.place);
  } else {
    std::uint64_t number = 0;
    const auto [stop, error] = std::from_chars(digits.data() + (is_hex ? 2 : 0), end, number,
                                               is_hex             ? 16
                                               : digits[0] == '0' ? 8
                                                                  : 10);
    // A number too large for 32 bits is only ever meant as a float.
    const Base base = number > UINT32_MAX ? Base::LiteralFloat
                      : suffix.find('u') != std::string::npos || number > INT32_MAX
                          ? Base::Uint
                          : Base::LiteralInt;
    if (stop == end && error == std::errc())
      return typing_.constant(static_cast<double>(number), base, token.place);
  }
  refuse(token.place, fmt::format("'{}' is not a number", token.text.substr(0, 40)));
}

const Expr* Parser::read_name(const std::string& name, const Token& token) {
  const Symbol* symbol = find(name, [](const Symbol& each) { return each.variable != nullptr; });
  const bool is_local = symbol != nullptr && symbol->variable->storage == Variable::Storage::Local;
  if (!is_local && function_ != nullptr && function_->is_method &&
      function_->parameters[0]->type->member(name) != nullptr)
    return typing_.member(typing_.read(*function_->parameters[0], token.place), token);
  if (symbol != nullptr) return typing_.read(*symbol->variable, token.place);
  if (source_.keywords.contains(name)) return typing_.constant(0, Base::Bool, token.place);
  refuse(token.place, fmt::format("undeclared identifier '{}'", name), nearest_name(name));
}

Operands Parser::read_arguments() {
  Operands values;
  expect("(");
  for (bool more = !peek().is(")"); more; more = accept(",")) values.push_back(read_assignment());
  expect(")");
  return values;
}

const Expr* Parser::call(const std::string& name, const Token& token, const Operands& arguments) {
  const auto is_function = [](const Symbol& symbol) { return !symbol.functions.empty(); };
  if (source_.upgrade && name == "mul" && arguments.size() == 2 &&
      arguments[0]->kind == Expr::Kind::Variable &&
      arguments[0]->variable->name == "unity_MatrixMVP" &&
      arguments[1]->type->kind == Type::Kind::Vector && arguments[1]->type->size > 2)
    return call("UnityObjectToClipPos", token, {arguments[1]});
  if (function_ != nullptr && function_->is_method &&
      owner_of_method(function_->parameters[0]->type, name) != nullptr)
    return call_method(typing_.read(*function_->parameters[0], token.place), token, arguments);
  const Symbol* symbol = find(name, is_function);
  const std::vector<Function*> overloads =
      symbol != nullptr ? symbol->functions : std::vector<Function*>{};
  const auto [own, cost] = Typing::choose(overloads, arguments);
  // An intrinsic takes any shape and kind of number, so it goes before a user's function that needs
  // more conversion. `noise` is only a stub, which goes last.
  const bool spreads = std::ranges::any_of(
      arguments, [&](const Expr* each) { return each->type->size != arguments[0]->type->size; });
  const bool is_dearer =
      cost >= (spreads ? kReshapingCost : 0) + kTruncatingCost || (own == function_ && cost > 0);
  if (own == nullptr || (is_dearer && name != "noise")) {
    if (const Expr* made = call_intrinsic(typing_, name, arguments, token.place)) return made;
  }
  if (own != nullptr) return typing_.call(*own, arguments, token.place);
  if (overloads.empty() && std::ranges::count(intrinsic_names(), name) == 0)
    refuse(token.place, fmt::format("undeclared identifier '{}'", name), nearest_name(name));
  refuse_call(token, arguments, overloads);
}

const Type* Parser::owner_of_method(const Type* type, std::string_view name) const {
  for (; type != nullptr; type = type->parent) {
    const auto symbol = scopes_[0].find(type->name + "::" + std::string(name));
    if (symbol != scopes_[0].end() && !symbol->second.functions.empty()) break;
  }
  return type;
}

const Expr* Parser::call_method(const Expr* object, const Token& name, const Operands& arguments) {
  if (object->type->is_object()) return call_object_method(typing_, object, name, arguments);
  const Type* owner = owner_of_method(object->type, name.text);
  if (owner == nullptr)
    refuse(name.place, fmt::format("'{}' has no method '{}'", object->type->name, name.text));
  const std::vector<Function*>& overloads =
      scopes_[0].at(owner->name + "::" + std::string(name.text)).functions;
  Operands with_object = arguments;
  with_object.insert(with_object.begin(), typing_.convert(object, owner));
  for (const bool is_method : {true, false}) {
    std::vector<Function*> alike = overloads;
    std::erase_if(alike, [&](const Function* each) { return each->is_method != is_method; });
    const Operands& given = is_method ? with_object : arguments;
    if (const Function* method = Typing::choose(alike, given).first)
      return typing_.call(*method, given, name.place);
  }
  refuse_call(name, arguments, overloads);
}

}  // namespace impasto::hlsl
