// The parser's tokens, names and errors.
#include "parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "impasto/limits.h"
#include "preprocessor.h"
#include "text.h"

namespace impasto::hlsl {
namespace {

constexpr std::size_t kMostErrors = 20;

int bracket_step(const Token& token) {
  return token.is("(") || token.is("[") || token.is("{")   ? 1
         : token.is(")") || token.is("]") || token.is("}") ? -1
                                                           : 0;
}

}  // namespace

Parser::Parser(Tokens tokens, const HlslSource& source, Tree& tree)
    : tokens_(std::move(tokens)), source_(source), tree_(tree), types_(tree.types), typing_(tree) {}

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
  if (parser.depth_ == limits::kMaxNesting)
    refuse_limit(parser.peek().place, "the nesting of this code", limits::kMaxNesting);
  ++parser.depth_;
}

void Parser::run() {
  while (!at_end()) {
    recovering([&] { read_global(); });
  }
  if (errors_.empty()) return;
  Diagnostics further;
  for (const Error& error : std::span(errors_).subspan(1)) further.push_back(error.diagnostic());
  throw Error(errors_[0].kind(), errors_[0].diagnostic(), further);
}

const Token& Parser::take() {
  const Token& token = peek();
  at_ += at_end() ? 0 : 1;
  return token;
}

bool Parser::accept(std::string_view text) { return peek().is(text) && take().is(text); }

void Parser::refuse_expecting(std::string_view what) const {
  const Token& token = peek();
  const bool is_printable =
      std::ranges::all_of(token.text, [](char c) { return c >= ' ' && c <= '~'; });
  refuse(token.place, fmt::format("syntax error: expected {}, and not {}", what,
                                  at_end()       ? "the end"
                                  : is_printable ? fmt::format("'{}'", token.text.substr(0, 40))
                                                 : "this character"));
}

void Parser::expect(std::string_view text) {
  if (accept(text)) return;
  if (text != ";" || at_ == 0) refuse_expecting(fmt::format("'{}'", text));
  // It belongs after the last token, and the next is often on another line.
  const Token& last = tokens_[at_ - 1];
  if (location_of(last.place).line == location_of(peek().place).line && !at_end())
    refuse_expecting("';'");
  Place after = last.place;
  if (after.spot == last.text.data()) after.spot += last.text.size();
  errors_.emplace_back(ErrorKind::BadInput, diagnose(after, "syntax error: expected ';'"));
}

const Token& Parser::expect_name() {
  if (!peek().is_word()) refuse_expecting("a name");
  return take();
}

void Parser::skip_brackets() {
  for (int depth = bracket_step(take()); depth > 0 && !at_end();) depth += bracket_step(take());
}

// Skips to the statement's `;` or past its block, but not out of the block that holds it. Round
// brackets may be the mistake, so only those of a `for` count.
void Parser::skip_statement() {
  const std::size_t start = at_;
  for (int depth = 0; !at_end() && (at_ == start || depth > 0 || !peek().is("}"));) {
    const Token& token = take();
    if (token.is("for") && peek().is("(")) skip_brackets();
    // What it may have meant to declare.
    if (token.is_word() && peek().is_word())
      excused_.insert(fmt::format("undeclared identifier '{}'", peek().text));
    depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
    if (depth <= 0 && (token.is(";") || token.is("}")) && !peek().is("else")) break;
  }
}

void Parser::recovering(const std::function<void()>& read) {
  const std::size_t start = at_, scopes = scopes_.size();
  const auto outer = std::tuple(namespace_, function_, loops_, switches_, first_local_scope_);
  try {
    read();
  } catch (const Error& error) {
    const std::string& message = error.diagnostic().message;
    const bool is_spent = !errors_.empty() && (errors_.size() >= kMostErrors ||
                                               errors_.back().diagnostic().rule == "limit");
    if (!is_spent && !excused_.contains(message)) errors_.push_back(error);
    if (message.starts_with("undeclared") || message.starts_with("unknown type"))
      excused_.insert(message);
    scopes_.resize(scopes);
    std::tie(namespace_, function_, loops_, switches_, first_local_scope_) = outer;
    at_ = start;
    skip_statement();
    if (errors_.back().diagnostic().rule == "limit") at_ = tokens_.size() - 1;
  }
  if (errors_.size() >= kMostErrors) at_ = tokens_.size() - 1;
}

std::string Parser::read_qualified_name() {
  std::string name = accept("::") ? "::" : "";
  name.append(expect_name().text);
  while (accept("::")) name.append("::").append(expect_name().text);
  return name;
}

const Parser::Symbol* Parser::find(const std::string& name, bool (*has)(const Symbol&)) const {
  const auto in = [&](const Scope& scope, const std::string& full) {
    const auto found = scope.find(full);
    return found != scope.end() && has(found->second) ? &found->second : nullptr;
  };
  if (name.starts_with("::")) return in(scopes_[0], name.substr(2));
  for (std::size_t i = scopes_.size(); i-- > 1;) {
    const Symbol* symbol = in(scopes_[i], name);
    if (symbol != nullptr && (i >= first_local_scope_ || symbol->variable == nullptr))
      return symbol;
  }
  for (std::string prefix = namespace_; !prefix.empty();) {
    if (const Symbol* symbol = in(scopes_[0], prefix + name)) return symbol;
    const std::size_t outer = prefix.rfind("::", prefix.size() - 3);
    prefix.resize(outer == std::string::npos ? 0 : outer + 2);
  }
  return in(scopes_[0], name);
}

Parser::Symbol& Parser::declare(const Token& name) {
  return scopes_.back()[scopes_.size() == 1 ? in_namespace(name.text) : std::string(name.text)];
}

std::string Parser::nearest_name(std::string_view name) const {
  std::vector<std::string_view> names = intrinsic_names();
  for (const char* type :
       {"float", "float2", "float3", "float4", "half", "fixed4", "float4x4", "sampler2D", "return"})
    names.emplace_back(type);
  for (const Scope& scope : scopes_) {
    for (const auto& entry : scope) names.emplace_back(entry.first);
  }
  std::ranges::sort(names);  // So that the hint does not depend on the order of a hash table.
  return suggest(name, names);
}

std::unique_ptr<Tree> parse(const HlslSource& source, const std::string& defined) {
  auto tree = std::make_unique<Tree>();
  Parser(preprocess(source, tree->sources, defined), source, *tree).run();
  return tree;
}

}  // namespace impasto::hlsl
