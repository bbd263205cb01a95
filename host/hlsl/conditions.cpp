// Works out the condition of an `#if`.
#include <fmt/core.h>

#include "impasto/limits.h"
#include "macros.h"
#include "operators.h"

namespace impasto::hlsl {
namespace {

class Condition {
 public:
  Condition(const Tokens& tokens, const Macros& macros, const Place& directive)
      : tokens_(tokens),
        macros_(macros),
        end_{.place = tokens.empty() ? directive : tokens.back().place} {}

  // Whatever follows a whole expression is ignored, as Microsoft's compiler does.
  std::int64_t choice(int depth = 0) {
    const std::int64_t value = binary(1, depth);
    if (!accept("?")) return value;
    const std::int64_t first = choice(depth + 1);
    expect(":");
    const std::int64_t second = choice(depth + 1);
    return value != 0 ? first : second;
  }

 private:
  const Token& peek() const { return at_ < tokens_.size() ? tokens_[at_] : end_; }
  const Token& take() { return at_ < tokens_.size() ? tokens_[at_++] : end_; }
  bool accept(std::string_view text) { return peek().is(text) && take().is(text); }
  void expect(std::string_view text) {
    if (!accept(text))
      refuse(peek().place, fmt::format("syntax error: expected '{}' in this condition", text));
  }

  std::int64_t binary(int least, int depth) {
    std::int64_t value = operand(depth);
    while (precedence_of(peek().text) >= least) {
      const std::string_view symbol = take().text;
      const std::int64_t right = binary(precedence_of(symbol) + 1, depth + 1);
      value = is_logical(symbol) || is_comparison(symbol) ? relation_holds(symbol, value, right)
                                                          : integer_result(symbol, value, right);
    }
    return value;
  }

  std::int64_t operand(int depth) {
    const Token& token = take();
    if (depth > limits::kMaxNesting)
      refuse_limit(token.place, "the nesting of this condition", limits::kMaxNesting);
    if (token.is("!")) return operand(depth + 1) == 0 ? 1 : 0;
    if (token.is("~")) return ~operand(depth + 1);
    if (token.is("+") || token.is("-")) return integer_result(token.text, 0, operand(depth + 1));
    if (token.kind == Token::Kind::Number)
      return std::strtoll(std::string(token.text).c_str(), nullptr, 0);
    if (token.is("(")) {
      const std::int64_t value = choice(depth + 1);
      expect(")");
      return value;
    }
    if (!token.is_word()) refuse(token.place, "syntax error: expected a value in this condition");
    if (!token.is("defined")) return token.is("true") ? 1 : 0;
    const bool is_bracketed = accept("(");
    const bool defined = macros_.is_defined(take().text);
    if (is_bracketed) expect(")");
    return defined ? 1 : 0;
  }

  const Tokens& tokens_;
  const Macros& macros_;
  const Token end_;
  std::size_t at_ = 0;
};

}  // namespace

bool condition_holds(const Tokens& tokens, const Macros& macros, const Place& directive) {
  return Condition(tokens, macros, directive).choice() != 0;
}

}  // namespace impasto::hlsl
