// ShaderLab's tokens. Text is bytes: comments and strings may be in any encoding.
#pragma once

#include <string>
#include <string_view>

#include "shader.h"

namespace impasto {

struct Token {
  enum class Kind { End, Word, String, Symbol };
  Kind kind = Kind::End;
  std::string text;  ///< A string's is without its quotes.
  SourceLocation where;

  /// Words match in any letter case.
  bool is(std::string_view wanted) const;
  std::string describe() const;
};

class Lexer {
 public:
  Lexer(std::string file, std::string_view text) : file_(std::move(file)), text_(text) {}

  Token peek() const { return Lexer(*this).next(); }
  Token next();
  bool accept(std::string_view wanted);
  Token expect(std::string_view wanted);
  Token expect(Token::Kind kind, std::string_view what);
  float number();

  /// After a `[`: the text up to its `]`, which need not be tokens.
  std::string bracket_text(const Token& opener);
  /// After a word such as CGPROGRAM: the code up to its ENDCG or ENDHLSL.
  CodeBlock code(const Token& opener);
  /// After a `{`: everything up to its `}`.
  void skip_block(const Token& opener);
  /// True while a block is open; takes its `}`, and fails at the end of the file.
  bool inside(const Token& opener);

 private:
  SourceLocation here() const;
  void advance(std::size_t bytes);
  bool skip_comment();

  std::string file_;
  std::string_view text_;
  int line_ = 1, column_ = 1;
};

}  // namespace impasto
