#include "lexer.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";  // As pasted from a web page.

bool is_high(char c) { return static_cast<unsigned char>(c) >= 0x80; }
// Numbers are lexed as words too, so signs and points count as word characters.
bool in_word(char c) { return is_word(c) || is_high(c) || c == '.' || c == '+' || c == '-'; }

}  // namespace

bool Token::is(std::string_view wanted) const {
  return (kind == Kind::Word || kind == Kind::Symbol) && same_letters(text, wanted);
}

std::string Token::describe() const {
  constexpr std::size_t kShown = 40;
  if (kind == Kind::End) return "the end of the file";
  if (kind == Kind::Symbol && text[0] < ' ') return fmt::format("the byte {:#04x}", text[0]);
  return fmt::format(fmt::runtime(kind == Kind::String ? "\"{}\"" : "'{}'"),
                     text.substr(0, kShown));
}

SourceLocation Lexer::here() const { return {file_, line_, column_}; }

void Lexer::advance(std::size_t bytes) {
  for (const char c : text_.substr(0, bytes)) {
    line_ += c == '\n' ? 1 : 0;
    column_ = c == '\n' ? 1 : column_ + 1;
  }
  text_.remove_prefix(std::min(bytes, text_.size()));
}

bool Lexer::skip_comment() {
  if (text_.starts_with("//")) {
    advance(text_.find('\n'));
  } else if (text_.starts_with("/*")) {
    const std::size_t end = text_.find("*/", 2);
    if (end == std::string_view::npos) fail(here(), "this comment is never closed", "syntax");
    advance(end + 2);
  } else {
    return false;
  }
  return true;
}

Token Lexer::next() {
  while (!text_.empty()) {
    if (is_space(text_[0])) {
      advance(1);
    } else if (text_.starts_with(kNoBreakSpace)) {
      advance(kNoBreakSpace.size());
    } else if (!skip_comment()) {
      break;
    }
  }
  Token token{Token::Kind::End, {}, here()};
  if (text_.empty()) return token;
  if (text_[0] == '"') {
    const std::size_t end = text_.find_first_of("\"\n", 1);
    if (end == std::string_view::npos || text_[end] != '"')
      fail(here(), "this string is never closed", "syntax");
    token.kind = Token::Kind::String;
    token.text = text_.substr(1, end - 1);
    advance(end + 1);
    return token;
  }
  token.kind = in_word(text_[0]) ? Token::Kind::Word : Token::Kind::Symbol;
  token.text.assign(text_.begin(), in_word(text_[0]) ? std::ranges::find_if_not(text_, in_word)
                                                     : text_.begin() + 1);
  // A no-break space is made of non-ASCII bytes, so the scan above ran past it.
  token.text.resize(std::min(token.text.size(), token.text.find(kNoBreakSpace)));
  advance(token.text.size());
  return token;
}

bool Lexer::accept(std::string_view wanted) {
  if (!peek().is(wanted)) return false;
  next();
  return true;
}

Token Lexer::expect(std::string_view wanted) {
  Token token = next();
  if (!token.is(wanted))
    fail(token.where, fmt::format("expected '{}', found {}", wanted, token.describe()), "syntax");
  return token;
}

Token Lexer::expect(Token::Kind kind, std::string_view what) {
  Token token = next();
  if (token.kind != kind)
    fail(token.where, fmt::format("expected {}, found {}", what, token.describe()), "syntax");
  return token;
}

float Lexer::number() {
  const bool negated = accept("-");  // The sign may stand apart from its digits.
  const Token token = expect(Token::Kind::Word, "a number");
  std::string_view digits = token.text;
  if (digits.ends_with('f') || digits.ends_with('F')) digits.remove_suffix(1);
  const std::optional<double> value = parse_number(digits);
  if (!value)
    fail(token.where, fmt::format("expected a number, found {}", token.describe()), "syntax");
  return static_cast<float>(negated ? -*value : *value);
}

std::string Lexer::bracket_text(const Token& opener) {
  const std::size_t end = text_.find(']');
  if (end == std::string_view::npos) fail(opener.where, "this '[' is never closed", "syntax");
  std::string text(trim(text_.substr(0, end)));
  advance(end + 1);
  return text;
}

CodeBlock Lexer::code(const Token& opener) {
  const std::string opening = upper(opener.text);
  // ENDCG, ENDHLSL or ENDGLSL.
  const std::string closer = opening.starts_with("CG") ? "ENDCG" : "END" + opening.substr(0, 4);
  CodeBlock block{{}, {file_, line_}, opening.starts_with("CG")};
  const std::string_view start = text_;
  while (!text_.empty()) {
    if (skip_comment()) continue;
    const std::string_view word(text_.begin(), std::ranges::find_if_not(text_, is_word));
    if (same_letters(word, closer)) {
      block.text = start.substr(0, start.size() - text_.size());
      advance(word.size());
      return block;
    }
    advance(std::max<std::size_t>(word.size(), 1));
  }
  fail(opener.where, fmt::format("this {} has no {}", opening, closer), "syntax");
}

bool Lexer::inside(const Token& opener) {
  if (peek().kind == Token::Kind::End) fail(opener.where, "this '{' is never closed", "syntax");
  return !accept("}");
}

void Lexer::skip_block(const Token& opener) {
  for (int depth = 1; depth > 0;) {
    if (!inside(opener)) {
      --depth;
    } else if (next().is("{")) {
      ++depth;
    }
  }
}

}  // namespace impasto
