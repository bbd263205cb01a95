// Splits ShaderLab into tokens. Text is treated as bytes, so comments and strings may be in any
// encoding.
#pragma once

#include <string>
#include <string_view>

#include "shader.h"

namespace impasto {

struct Token {
  enum class Kind { End, Word, String, Symbol };
  Kind kind = Kind::End;
  std::string text;  ///< For a string, without the quotes.
  SourceLocation where;

  /// Whether this is the given word, in any letter case, or the given symbol.
  bool is(std::string_view wanted) const;
  /// The token as an error message quotes it.
  std::string describe() const;
};

class Lexer {
 public:
  Lexer(std::string file, std::string_view text) : file_(std::move(file)), text_(text) {}

  Token peek() const { return Lexer(*this).next(); }
  Token next();
  /// Consumes the next token if it is `wanted`, and returns whether it was.
  bool accept(std::string_view wanted);
  Token expect(std::string_view wanted);
  /// Consumes the next token, and fails unless it is of this kind. `what` describes it in the
  /// error.
  Token expect(Token::Kind kind, std::string_view what);
  float number();

  /// After a `[`: the text up to its `]`, which need not be tokens.
  std::string bracket_text(const Token& opener);
  /// After a word such as CGPROGRAM: the code up to its ENDCG or ENDHLSL.
  CodeBlock code(const Token& opener);
  /// After a `{`: everything up to its `}`.
  void skip_block(const Token& opener);
  /// The loop condition for reading a block: true while there is more, and false once it has
  /// consumed the `}`. Fails at `opener` if the file ends first.
  bool inside(const Token& opener);

 private:
  SourceLocation here() const;
  void advance(std::size_t bytes);
  bool skip_comment();

  std::string file_;
  std::string_view text_;  ///< What remains to be read.
  int line_ = 1, column_ = 1;
};

}  // namespace impasto
