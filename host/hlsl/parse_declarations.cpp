// Reads types, structs, variables and functions.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "evaluator.h"
#include "impasto/limits.h"
#include "operators.h"
#include "parser.h"
#include "text.h"

namespace impasto::hlsl {
namespace {

// The qualifiers that are also fit to be names, as in `float3 point`.
bool is_contextual(std::string_view word) {
  return word == "point" || word == "line" || word == "triangle" || word == "lineadj" ||
         word == "triangleadj" || word == "sample" || word == "linear" || word == "centroid" ||
         word == "shared" || word == "precise";
}

bool is_qualifier(std::string_view word) {
  static const std::set<std::string_view> kWords = {
      "static",       "const", "uniform", "extern",          "volatile",        "inline",
      "in",           "out",   "inout",   "nointerpolation", "noperspective",   "row_major",
      "column_major", "snorm", "unorm",   "groupshared",     "globallycoherent"};
  return kWords.contains(word) || is_contextual(word);
}

bool has_variable_or_type(const auto& symbol) {
  return symbol.variable != nullptr || symbol.type != nullptr;
}

// Whether code may change anything but its function's own locals and parameters.
bool reaches_out(const Expr* expr) {
  if (expr == nullptr || !expr->has_effects) return false;
  if (expr->kind >= Expr::Kind::Discard ||
      (expr->function != nullptr && expr->function->has_effects))
    return true;
  if (expr->kind == Expr::Kind::Assign || expr->kind == Expr::Kind::OutArgument) {
    const Expr* root = expr;
    while (!root->operands.empty()) root = root->operands[0];
    if (root->variable == nullptr || root->variable->storage != Variable::Storage::Local)
      return true;
  }
  return std::ranges::any_of(expr->operands,
                             [](const Expr* operand) { return reaches_out(operand); });
}

bool reaches_out(const Statement& statement) {
  return reaches_out(statement.value) || reaches_out(statement.step) ||
         std::ranges::any_of(statement.body,
                             [](const Statement& inner) { return reaches_out(inner); });
}

bool have_one_signature(const Function& a, const Function& b) {
  return std::ranges::equal(a.parameters, b.parameters, {}, &Variable::type, &Variable::type);
}

}  // namespace

std::int64_t Parser::whole_constant(const Expr* value, const char* what) {
  const std::optional<Scalars> known =
      value->type->is_numeric() ? Evaluator().evaluate(*value) : std::nullopt;
  if (!known)
    refuse(value->place, fmt::format("{} must be a constant", what),
           "a variable must be 'static const' for this");
  return static_cast<std::int64_t>(
      std::isnan((*known)[0]) ? 0 : std::clamp((*known)[0], -0x1p40, 0x1p40));
}

void Parser::read_global() {
  const Nested nested(*this);
  if (accept(";")) return;
  if (accept("namespace")) return read_namespace();
  if (accept("cbuffer") || accept("tbuffer")) return read_cbuffer();
  if (accept("typedef")) return read_typedef();
  if (peek().is("interface")) refuse_unsupported(peek().place, "interfaces are not supported");
  std::vector<Attribute> attributes = read_attributes();
  const Qualifiers qualifiers = read_qualifiers();
  const Type* type = read_type();
  std::size_t after = 1;
  while (peek(after).is("::")) after += 2;
  if (!peek().is_word() || !peek(after).is("(")) return read_variables(qualifiers, type, nullptr);

  // In `float Shape::area()`, the struct's name comes first.
  const Symbol* outer =
      after > 1 ? find(std::string(peek().text), [](const Symbol& s) { return s.type != nullptr; })
                : nullptr;
  const Type* owner = outer != nullptr ? outer->type : nullptr;
  at_ += after - 1;
  const auto declared = owner != nullptr
                            ? scopes_[0].find(owner->name + "::" + std::string(peek().text))
                            : scopes_[0].end();
  const bool is_static = declared != scopes_[0].end() && !declared->second.functions.empty() &&
                         !declared->second.functions[0]->is_method;
  Function& function = read_signature(type, owner, is_static);
  function.attributes.insert(function.attributes.end(), attributes.begin(), attributes.end());
  if (!accept(";")) read_body(function, owner);
}

void Parser::read_namespace() {
  const std::string outer = std::exchange(namespace_, in_namespace(expect_name().text) + "::");
  expect("{");
  while (!at_end() && !peek().is("}")) recovering([&] { read_global(); });
  expect("}");
  namespace_ = outer;
}

// Its members are plain globals, since Impasto packs uniforms in its own way.
void Parser::read_cbuffer() {
  if (peek().is_word()) take();
  read_semantic();
  expect("{");
  while (!at_end() && !peek().is("}")) recovering([&] { read_global(); });
  expect("}");
}

void Parser::read_typedef() {
  read_qualifiers();
  const Type* type = read_type();
  do {
    const Token& name = expect_name();
    declare(name).type = read_dimensions(type);
  } while (accept(","));
  expect(";");
}

std::vector<Attribute> Parser::read_attributes() {
  std::vector<Attribute> attributes;
  while (accept("[")) {
    do {
      const Token& name = expect_name();
      Attribute& attribute = attributes.emplace_back(Attribute{lower(name.text), name.place});
      if (!accept("(")) continue;
      if (peek().kind == Token::Kind::String) {
        const std::string_view quoted = take().text;
        attribute.text = quoted.substr(1, quoted.size() - 2);
      } else if (!peek().is(")")) {
        const Expr* value = read_assignment();
        if (const auto known =
                value->type->is_numeric() ? Evaluator().evaluate(*value) : std::nullopt)
          attribute.number = (*known)[0];
        while (accept(",")) read_assignment();
      }
      expect(")");
    } while (accept(","));
    expect("]");
  }
  return attributes;
}

Parser::Qualifiers Parser::read_qualifiers() {
  Qualifiers found;
  while (is_qualifier(peek().text) && peek(1).is_word()) {
    const std::string_view word = take().text;
    found.is_static |= word == "static";
    found.is_const |= word == "const";
    found.is_uniform |= word == "uniform";
    found.is_in |= word == "in" || word == "inout";
    found.is_out |= word == "out" || word == "inout";
    found.interpolation = found.interpolation | (word == "nointerpolation" ? Interpolation::Flat
                                                 : word == "noperspective" ? Interpolation::Linear
                                                 : word == "centroid"      ? Interpolation::Centroid
                                                 : word == "sample" ? Interpolation::EachSample
                                                                    : Interpolation::Smooth);
    if (word == "point" || word == "line" || word == "lineadj" || word.starts_with("triangle"))
      found.primitive = word;
  }
  return found;
}

bool Parser::is_type_at(std::size_t ahead) {
  const Token& first = peek(ahead);
  if (!first.is_word()) return false;
  if (is_qualifier(first.text)) return peek(ahead + 1).is_word();
  if (first.is("struct") || first.is("unsigned") || first.is("InputPatch") ||
      first.is("OutputPatch"))
    return true;
  std::string name(first.text);
  for (; peek(ahead + 1).is("::"); ahead += 2) name.append("::").append(peek(ahead + 2).text);
  // A variable hides a type of its name, unless another name follows, as in `Light Light;`.
  const Symbol* symbol = find(name, has_variable_or_type<Symbol>);
  if (symbol != nullptr && symbol->variable != nullptr && !peek(ahead + 1).is_word()) return false;
  const bool is_member = function_ != nullptr && function_->is_method &&
                         function_->parameters[0]->type->member(name) != nullptr;
  return find(name, [](const Symbol& s) { return s.type != nullptr; }) != nullptr ||
         (!is_member && types_.named(name) != nullptr);
}

const Type* Parser::read_type() {
  const Nested nested(*this);
  if (peek().is("struct") || peek().is("class")) return read_struct();
  if (accept("unsigned")) {
    const Type* signed_type = peek().text.starts_with("int") ? types_.named(peek().text) : nullptr;
    if (signed_type != nullptr) take();
    return signed_type != nullptr ? types_.with_base(signed_type, Base::Uint)
                                  : types_.numeric(Base::Uint);
  }
  const Token& first = peek();
  if (!first.is_word()) refuse_expecting("a type");
  const std::string name = read_qualified_name();
  const Symbol* symbol = find(name, [](const Symbol& s) { return s.type != nullptr; });
  const Type* type = symbol != nullptr ? symbol->type
                     : peek().is("<")  ? read_template(first)
                                       : types_.named(name);
  if (type == nullptr)
    refuse(first.place, fmt::format("unknown type '{}'", name), nearest_name(name));
  accept("const");
  return type;
}

const Type* Parser::read_template(const Token& name) {
  expect("<");
  read_qualifiers();
  const Type* element = read_type();
  std::vector<std::int64_t> numbers;
  while (accept(",")) numbers.push_back(whole_constant(read_binary(precedence_of("+")), "a size"));
  if (peek().is(">>")) {
    tokens_[at_].text.remove_prefix(1);
  } else {
    expect(">");
  }
  const auto are_from_one_to = [&](std::size_t count, std::int64_t most) {
    return numbers.size() == count &&
           std::ranges::all_of(numbers, [&](std::int64_t n) { return n >= 1 && n <= most; });
  };
  const bool is_scalar = element->kind == Type::Kind::Scalar;
  if (name.is("vector") && is_scalar && are_from_one_to(1, 4))
    return types_.numeric(element->base, Type::Kind::Vector, 1, numbers[0]);
  if (name.is("matrix") && is_scalar && are_from_one_to(2, 4))
    return types_.numeric(element->base, Type::Kind::Matrix, numbers[0], numbers[1]);
  if ((name.is("InputPatch") || name.is("OutputPatch")) &&
      are_from_one_to(1, limits::kMaxControlPoints))
    return types_.array(element, numbers[0], name.place,
                        name.is("InputPatch") ? Type::Patch::Input : Type::Patch::Output);
  const Type* object = types_.named(name.text, element);
  if (object == nullptr || !object->is_object() || element->kind == Type::Kind::Void ||
      (object->kind == Type::Kind::Texture && !element->is_numeric()))
    refuse(name.place, fmt::format("'{}' cannot take these arguments", name.text));
  return object;
}

const Type* Parser::read_struct() {
  take();
  const Token name = peek().is_word() ? take() : Token{"", peek().place};
  if (!peek().is("{") && !peek().is(":")) {
    const Symbol* symbol =
        find(std::string(name.text), [](const Symbol& s) { return s.type != nullptr; });
    if (symbol == nullptr)
      refuse(name.place, fmt::format("unknown type '{}'", name.text), nearest_name(name.text));
    return symbol->type;
  }
  // A project may have its own copy of one of Unity's includes, which Impasto's then follow.
  if (const Symbol* own =
          find(std::string(name.text), [](const Symbol& s) { return s.type != nullptr; });
      own != nullptr && own->place.file != nullptr && !is_built_in(own->place) &&
      is_built_in(name.place))
    return skip_brackets(), own->type;
  std::string full_name = name.text.empty() ? "struct" : in_namespace(name.text);
  // Methods are known by their struct's name, which two functions may each give to their own.
  if (function_ != nullptr && tree_.structs.contains(full_name))
    full_name += fmt::format(" ({})", tree_.structs.size());
  Type& type = types_.add_struct(full_name);
  const Type* base = type.parent = accept(":") ? read_type() : nullptr;
  if (base != nullptr && base->kind != Type::Kind::Struct)
    refuse(name.place, "a struct can derive only from a struct");
  for (const Member& member : base != nullptr ? base->members : std::vector<Member>{})
    Types::add_member(type, member, name.place);
  if (!name.text.empty()) {
    Symbol& symbol = declare(name);
    if (symbol.type != nullptr && symbol.place.file != nullptr && !is_built_in(symbol.place))
      refuse(name.place, fmt::format("'{}' is defined already", name.text));
    symbol.type = tree_.structs[type.name] = &type;
    symbol.place = name.place;
  }
  // A method may use members that come after it, so its body is read last.
  std::vector<std::pair<Function*, std::size_t>> methods;
  expect("{");
  while (!at_end() && !peek().is("}")) recovering([&] { read_struct_member(type, methods); });
  expect("}");
  const std::size_t end = at_;
  for (const auto& [method, start] : methods) {
    at_ = start;
    read_body(*method, &type);
  }
  at_ = std::max(at_, end);
  return &type;
}

void Parser::read_struct_member(Type& type,
                                std::vector<std::pair<Function*, std::size_t>>& methods) {
  if (accept(";")) return;
  read_attributes();
  const Qualifiers qualifiers = read_qualifiers();
  const Type* member_type = read_type();
  if (accept(";")) return;
  if (peek(1).is("(")) {
    Function& method = read_signature(member_type, &type, qualifiers.is_static);
    if (accept(";")) return;
    if (!peek().is("{")) refuse_expecting("'{'");
    methods.emplace_back(&method, at_);
    return skip_brackets();
  }
  if (qualifiers.is_static && function_ == nullptr) {
    const std::string outer = std::exchange(namespace_, type.name + "::");
    read_variables(qualifiers, member_type, nullptr);
    namespace_ = outer;
    return;
  }
  do {
    const Declarator declarator = read_declarator(member_type);
    if (declarator.is_unsized)
      refuse(declarator.name.place, "a member that is an array needs a size");
    Types::add_member(type,
                      {std::string(declarator.name.text), declarator.type, declarator.semantic,
                       qualifiers.interpolation},
                      declarator.name.place);
  } while (accept(","));
  expect(";");
}

const Type* Parser::read_dimensions(const Type* element, bool* is_unsized) {
  if (is_unsized != nullptr && peek().is("[") && peek(1).is("]")) {
    at_ += 2;
    *is_unsized = true;
  }
  const Place place = peek().place;
  if (!accept("[")) return element;
  const Nested nested(*this);
  const std::int64_t length = whole_constant(read_assignment(), "an array's size");
  if (length < 1) refuse(place, "an array's size must be at least 1");
  expect("]");
  return types_.array(read_dimensions(element), length, place);
}

std::string Parser::read_semantic() {
  std::string semantic;
  while (accept(":")) {
    const Token& name = expect_name();
    if (peek().is("(")) {
      skip_brackets();  // A register or a packoffset.
    } else {
      semantic = upper(name.text);
    }
  }
  return semantic;
}

Parser::Declarator Parser::read_declarator(const Type* type) {
  Declarator declarator{expect_name()};
  declarator.type = read_dimensions(type, &declarator.is_unsized);
  declarator.semantic = read_semantic();
  if (accept("<")) {  // An effect file's annotations.
    while (!at_end() && !accept(">")) take();
  }
  return declarator;
}

void Parser::read_braced_values(Operands& values) {
  const Nested nested(*this);
  expect("{");
  while (!peek().is("}")) {
    peek().is("{") ? read_braced_values(values) : values.push_back(read_assignment());
    if (!accept(",")) break;
  }
  expect("}");
}

const Expr* Parser::read_initializer(Declarator& declarator) {
  const Place place = peek().place;
  const bool is_braced = peek().is("{");
  Operands values;
  is_braced ? read_braced_values(values) : values.push_back(read_assignment());
  if (std::exchange(declarator.is_unsized, false)) {
    std::uint64_t given = 0;
    for (const Expr* value : values) given += value->type->size;
    const std::uint64_t each = std::max(declarator.type->size, 1U);
    declarator.type =
        types_.array(declarator.type, std::max<std::uint64_t>((given + each - 1) / each, 1), place);
  }
  return is_braced ? typing_.compose(declarator.type, values, place)
                   : typing_.convert(values[0], declarator.type);
}

Variable& Parser::declare_variable(const Qualifiers& qualifiers, const Declarator& declarator,
                                   bool is_global) {
  const Token& name = declarator.name;
  if (declarator.type->kind == Type::Kind::Void)
    refuse(name.place, "a variable cannot have the type 'void'");
  Symbol& symbol = declare(name);
  // Impasto's includes declare a few names that Unity's do not.
  if (symbol.variable != nullptr && !symbol.outlives_loop && !is_built_in(symbol.variable->place) &&
      !is_built_in(name.place)) {
    const SourceLocation first = location_of(symbol.variable->place);
    refuse(name.place, fmt::format("'{}' is declared already", name.text),
           fmt::format("the first is at {}:{}", first.file, first.line));
  }
  using enum Variable::Storage;
  symbol.variable = &tree_.variables.emplace_back(Variable{.name = std::string(name.text),
                                                           .type = declarator.type,
                                                           .storage = qualifiers.is_static ? Static
                                                                      : is_global          ? Uniform
                                                                                           : Local,
                                                           .place = name.place,
                                                           .is_const = qualifiers.is_const});
  symbol.outlives_loop = false;
  if (symbol.variable->storage != Local) tree_.globals.push_back(symbol.variable);
  return *symbol.variable;
}

void Parser::read_variables(const Qualifiers& qualifiers, const Type* type,
                            std::vector<Statement>* code, bool in_for) {
  if (accept(";")) return;
  do {
    Declarator declarator = read_declarator(type);
    const Expr* value = nullptr;
    std::optional<Error>
        failure;  // The name is declared all the same, or each use would be an error too.
    if (peek(peek().is("=") ? 1 : 0).is("sampler_state") ||
        (type->kind == Type::Kind::Sampler && peek().is("{"))) {
      while (!at_end() && !peek().is("{")) take();
      skip_brackets();  // Unity ignores the states of an effect file.
    } else if (accept("=")) {
      // The name is in scope within its own initializer only if nothing outside has it.
      const bool may_name_itself =
          code != nullptr && !declarator.is_unsized &&
          find(std::string(declarator.name.text),
               [](const Symbol& s) { return s.variable != nullptr; }) == nullptr &&
          !(function_->is_method &&
            function_->parameters[0]->type->member(declarator.name.text) != nullptr);
      if (may_name_itself)
        scopes_.emplace_back()[std::string(declarator.name.text)].variable =
            &typing_.temporary(declarator.type, declarator.name.place);
      try {
        value = read_initializer(declarator);
      } catch (const Error& error) {
        failure = error;
      }
      if (may_name_itself) scopes_.pop_back();
    }
    if (declarator.is_unsized && !failure)
      refuse(declarator.name.place, "an array needs a size or an initializer");
    Variable& variable = declare_variable(qualifiers, declarator, code == nullptr);
    if (failure) throw *failure;
    declare(declarator.name).outlives_loop = in_for;
    if (value == nullptr || (variable.storage == Variable::Storage::Uniform &&
                             source_.properties.contains(variable.name)))
      continue;
    if (variable.storage == Variable::Storage::Uniform)
      variable.storage = Variable::Storage::Static;
    if (variable.is_const && !type->is_object()) variable.constant = Evaluator().evaluate(*value);
    if (code == nullptr) {
      variable.initializer = value;
    } else if (!variable.constant) {
      code->push_back(
          {qualifiers.is_static ? Statement::Kind::InitializeOnce : Statement::Kind::Expression,
           variable.place, typing_.initialize(variable, value)});
    }
  } while (accept(","));
  expect(";");
}

Variable& Parser::read_parameter() {
  read_attributes();
  const Qualifiers qualifiers = read_qualifiers();
  const Type* type = read_type();
  Declarator declarator =
      peek().is_word()
          ? read_declarator(type)
          : Declarator{{"", peek().place}, read_dimensions(type), false, read_semantic()};
  const Expr* usual = accept("=") ? read_initializer(declarator) : nullptr;
  if (declarator.is_unsized || type->kind == Type::Kind::Void)
    refuse(declarator.name.place, "a parameter needs a type of a known size");
  // A stream holds nothing that could be copied back.
  const bool is_out = qualifiers.is_out && type->kind != Type::Kind::Stream;
  return tree_.variables.emplace_back(Variable{.name = std::string(declarator.name.text),
                                               .type = declarator.type,
                                               .place = declarator.name.place,
                                               .is_const = qualifiers.is_const,
                                               .initializer = usual,
                                               .is_in = qualifiers.is_in || !is_out,
                                               .is_out = is_out,
                                               .is_uniform = qualifiers.is_uniform,
                                               .semantic = declarator.semantic,
                                               .interpolation = qualifiers.interpolation,
                                               .primitive = qualifiers.primitive});
}

Function& Parser::read_signature(const Type* result, const Type* owner, bool is_static) {
  const Token& name = expect_name();
  Function read{.name = owner != nullptr ? owner->name + "::" + std::string(name.text)
                                         : in_namespace(name.text),
                .place = name.place,
                .result = result,
                .is_method = owner != nullptr && !is_static};
  if (read.is_method)
    read.parameters.push_back(&tree_.variables.emplace_back(
        Variable{.name = "this", .type = owner, .place = name.place, .is_out = true}));
  expect("(");
  if (peek().is("void") && peek(1).is(")")) take();
  for (bool more = !peek().is(")"); more; more = accept(","))
    read.parameters.push_back(&read_parameter());
  expect(")");
  read.semantic = read_semantic();

  std::vector<Function*>& overloads = scopes_[0][read.name].functions;
  if (overloads.size() > limits::kMaxNesting)
    refuse_limit(name.place, "the count of this function's overloads", limits::kMaxNesting);
  const auto same =
      std::ranges::find_if(overloads.rbegin(), overloads.rend(),
                           [&](const Function* other) { return have_one_signature(*other, read); });
  // Of two that tie, the later is chosen, which must be the user's.
  if (same != overloads.rend() && is_built_in(name.place) && !is_built_in((*same)->place))
    return **overloads.insert(overloads.begin(), &tree_.functions.emplace_back(std::move(read)));
  if (same == overloads.rend() ||
      ((*same)->body && (is_built_in((*same)->place) || is_built_in(name.place))))
    return *overloads.emplace_back(&tree_.functions.emplace_back(std::move(read)));
  // It was declared before. Calls that were read since then point to that declaration.
  Function& known = **same;
  if (!peek().is("{")) return known;
  if (known.body)
    refuse(name.place, fmt::format("'{}' is defined already, with the same parameters", name.text));
  for (std::size_t i = 0; i < read.parameters.size(); ++i) {
    const Variable& declared = *known.parameters[i];
    if (declared.is_in != read.parameters[i]->is_in ||
        declared.is_out != read.parameters[i]->is_out)
      refuse(name.place, fmt::format("'{}' does not agree with its declaration", name.text));
    if (read.parameters[i]->initializer == nullptr)
      read.parameters[i]->initializer = declared.initializer;
  }
  if (known.result != result)
    refuse(name.place, fmt::format("'{}' does not agree with its declaration", name.text));
  read.attributes = known.attributes;
  return known = std::move(read);
}

void Parser::read_body(Function& function, const Type* owner) {
  if (!peek().is("{")) refuse_expecting("'{' or ';'");
  const std::string outer =
      std::exchange(namespace_, owner != nullptr ? owner->name + "::" : namespace_);
  // A method of a local struct sees none of the locals round it.
  const auto around = std::tuple(std::exchange(function_, &function), std::exchange(loops_, 0),
                                 std::exchange(switches_, 0));
  const std::size_t outer_first = std::exchange(first_local_scope_, scopes_.size());
  Scope& scope = scopes_.emplace_back();
  for (Variable* parameter : function.parameters) scope[parameter->name].variable = parameter;
  const std::size_t start = at_, errors = errors_.size();
  Statement body = read_block();
  const auto is_return = [](const Token& token) { return token.is("return"); };
  if (function.result->kind != Type::Kind::Void && errors_.size() == errors &&
      std::ranges::none_of(std::span(tokens_).subspan(start, at_ - start), is_return))
    errors_.emplace_back(
        ErrorKind::BadInput,
        diagnose(function.place, fmt::format("'{}' must return a value", function.name)));
  function.has_effects = reaches_out(body);
  function.body = std::move(body);
  scopes_.pop_back();
  std::tie(function_, loops_, switches_) = around;
  first_local_scope_ = outer_first;
  namespace_ = outer;
}

}  // namespace impasto::hlsl
