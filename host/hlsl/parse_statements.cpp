// Reads a function's statements.
#include <fmt/core.h>

#include <algorithm>

#include "parser.h"

namespace impasto::hlsl {
namespace {

using StatementKind = Statement::Kind;

std::optional<std::int64_t> most_passes(const std::vector<Attribute>& attributes) {
  const auto unroll = std::ranges::find(attributes, "unroll", &Attribute::name);
  if (unroll == attributes.end() || !(unroll->number.value_or(0) >= 1)) return {};
  return static_cast<std::int64_t>(std::min(*unroll->number, 1e9));
}

}  // namespace

Statement Parser::read_block() {
  Statement block{StatementKind::Block, peek().place};
  expect("{");
  scopes_.emplace_back();
  while (!at_end() && !peek().is("}")) recovering([&] { read_statement(block.body); });
  scopes_.pop_back();
  if (!accept("}")) refuse(block.place, "syntax error: this '{' has no '}'");
  return block;
}

Statement Parser::read_substatement() {
  Statement block{StatementKind::Block, peek().place};
  scopes_.emplace_back();
  read_statement(block.body);
  scopes_.pop_back();
  return block;
}

// Two names in a row can only be a declaration, even if the first is no type.
bool Parser::starts_declaration() {
  if (peek().is_word() && peek(1).is_word()) return true;
  return is_type_at(0) && !peek(1).is("(");
}

const Expr* Parser::read_bracketed() {
  expect("(");
  const Expr* value = read_expression();
  expect(")");
  return value;
}

void Parser::read_statement(std::vector<Statement>& code) {
  const Nested nested(*this);
  const std::vector<Attribute> attributes = read_attributes();
  const Token& first = peek();
  Statement loop{
      .kind = StatementKind::Loop, .place = first.place, .number = most_passes(attributes)};
  if (accept(";")) return;
  if (first.is("{")) return code.push_back(read_block());
  if (accept("if")) return code.push_back(read_if(first.place));
  if (accept("for")) return read_for(loop, code);
  if (accept("switch")) return code.push_back(read_switch(first.place));
  if (accept("typedef")) return read_typedef();
  if (first.is("else") || first.is("case") || first.is("default"))
    refuse(first.place, fmt::format("syntax error: this '{}' belongs to nothing", first.text));
  if (first.is("return") || first.is("break") || first.is("continue") || first.is("discard"))
    return code.push_back(read_jump(take()));
  if (accept("while")) {
    loop.value = typing_.condition(read_bracketed());
    loop.body.push_back(read_loop_body());
    return code.push_back(std::move(loop));
  }
  if (accept("do")) {
    loop.kind = StatementKind::DoLoop;
    loop.body.push_back(read_loop_body());
    expect("while");
    loop.value = typing_.condition(read_bracketed());
    code.push_back(std::move(loop));
  } else if (starts_declaration()) {
    const Qualifiers qualifiers = read_qualifiers();
    return read_variables(qualifiers, read_type(), &code);
  } else {
    code.push_back({StatementKind::Expression, first.place, read_expression()});
  }
  expect(";");
}

Statement Parser::read_if(const Place& place) {
  Statement branch{StatementKind::If, place, typing_.condition(read_bracketed())};
  branch.body.push_back(read_substatement());
  if (accept("else")) branch.body.push_back(read_substatement());
  return branch;
}

Statement Parser::read_loop_body() {
  ++loops_;
  Statement body = read_substatement();
  --loops_;
  return body;
}

// The loop's variable belongs to the scope around the loop, where it may take the place of another.
void Parser::read_for(Statement loop, std::vector<Statement>& code) {
  expect("(");
  if (starts_declaration()) {
    scopes_.emplace_back();
    const Qualifiers qualifiers = read_qualifiers();
    read_variables(qualifiers, read_type(), &code, true);
    const Scope own = std::move(scopes_.back());
    scopes_.pop_back();
    for (const auto& [name, symbol] : own) scopes_.back()[name] = symbol;
  } else {
    if (!peek().is(";"))
      code.push_back({StatementKind::Expression, peek().place, read_expression()});
    expect(";");
  }
  if (!peek().is(";")) loop.value = typing_.condition(read_expression());
  expect(";");
  if (!peek().is(")")) loop.step = read_expression();
  expect(")");
  loop.body.push_back(read_loop_body());
  code.push_back(std::move(loop));
}

Statement Parser::read_switch(const Place& place) {
  Statement choice{StatementKind::Switch, place,
                   typing_.convert(read_bracketed(), types_.numeric(Base::Int))};
  std::set<std::optional<std::int64_t>> seen;
  expect("{");
  scopes_.emplace_back();
  ++switches_;
  while (!at_end() && !peek().is("}")) {
    if (!peek().is("case") && !peek().is("default")) {
      if (seen.empty()) refuse_expecting("'case'");
      recovering([&] { read_statement(choice.body); });
      continue;
    }
    Statement label{StatementKind::Case, peek().place};
    if (take().is("case"))
      label.number = static_cast<std::int32_t>(whole_constant(read_assignment(), "a case"));
    if (!seen.insert(label.number).second) refuse(label.place, "this switch has that case already");
    expect(":");
    choice.body.push_back(label);
  }
  --switches_;
  scopes_.pop_back();
  expect("}");
  return choice;
}

Statement Parser::read_jump(const Token& word) {
  Statement jump{word.is("break") ? StatementKind::Break : StatementKind::Continue, word.place};
  if (word.is("discard")) {
    jump.kind = StatementKind::Expression;
    jump.value = typing_.add({.kind = Expr::Kind::Discard,
                              .type = types_.none(),
                              .place = word.place,
                              .operands = {typing_.constant(1, Base::Bool, word.place)},
                              .has_effects = true});
  } else if (word.is("return")) {
    jump.kind = StatementKind::Return;
    if (!peek().is(";")) jump.value = typing_.convert(read_expression(), function_->result);
    if (jump.value == nullptr && function_->result->kind != Type::Kind::Void)
      refuse(word.place,
             fmt::format("'{}' must return a '{}'", function_->name, function_->result->name));
  } else if (loops_ == 0 && (word.is("continue") || switches_ == 0)) {
    refuse(word.place, fmt::format("this '{}' is outside any loop", word.text));
  }
  expect(";");
  return jump;
}

}  // namespace impasto::hlsl
