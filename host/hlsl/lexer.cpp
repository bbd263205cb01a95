#include <algorithm>
#include <utility>

#include "text.h"
#include "tokens.h"

namespace impasto::hlsl {
namespace {

// The length of a backslash that ends its line, with the line's end; else 0.
std::size_t splice_length(std::string_view text) {
  const std::size_t end =
      text.starts_with('\\') ? text.find_first_not_of(" \t\r", 1) : std::string_view::npos;
  return end != std::string_view::npos && text[end] == '\n' ? end + 1 : 0;
}

// Spaces that come with text pasted from a web page, and a byte-order mark in the middle of a file.
std::size_t wide_space_length(std::string_view text) {
  if (static_cast<unsigned char>(text[0]) < 0x80) return 0;
  for (const std::string_view space :
       {"\xC2\xA0", "\xE3\x80\x80", "\xEF\xBB\xBF", "\xE2\x80\x8B"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::size_t symbol_length(std::string_view text) {
  if (text.size() == 1 || is_word(text[1]) || is_space(text[1])) return 1;
  for (const std::string_view symbol :
       {"<<=", ">>=", "...", "++", "--", "&&", "||", "==", "!=", "<=", ">=", "<<",
        ">>",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "##", "::"}) {
    if (text[0] == symbol[0] && text.starts_with(symbol)) return symbol.size();
  }
  return 1;
}

}  // namespace

void Lexer::skip(std::size_t bytes) {
  const std::string_view skipped = rest_.substr(0, bytes);
  line_ += static_cast<int>(std::ranges::count(skipped, '\n'));
  rest_.remove_prefix(skipped.size());
}

void Lexer::skip_blanks() {
  for (; !rest_.empty() && rest_[0] != '\n'; follows_space_ = true) {
    if (is_space(rest_[0])) {
      rest_.remove_prefix(1);
    } else if (rest_.starts_with("//")) {
      skip(rest_.find('\n'));  // A backslash does not go on: it may be half of a GBK character.
    } else if (rest_.starts_with("/*")) {
      skip(std::min(rest_.find("*/", 2), rest_.size()) + 2);
    } else if (const std::size_t length =
                   is_word(rest_[0]) ? 0 : splice_length(rest_) + wide_space_length(rest_)) {
      skip(length);
    } else {
      break;
    }
  }
}

bool Lexer::at_line_end() {
  skip_blanks();
  return rest_.empty() || rest_[0] == '\n';
}

std::size_t Lexer::number_length() const {
  const auto at = [&](std::size_t i) { return i < rest_.size() ? rest_[i] : '\0'; };
  std::size_t end = 0;
  while (is_digit(at(end))) ++end;
  // In `1.xxx` the dot is a swizzle's.
  if (at(end) == '.' && at(end + 1) != 'x' && at(end + 1) != 'r') ++end;
  if (rest_.substr(end).starts_with("#INF")) ++end;
  while (is_digit(at(end))) ++end;
  if ((at(end) == 'e' || at(end) == 'E') && (at(end + 1) == '+' || at(end + 1) == '-')) end += 2;
  while (is_word(at(end))) ++end;
  return end;
}

Token Lexer::next() {
  while (at_line_end() && !rest_.empty()) {
    skip(1);
    starts_line_ = follows_space_ = true;
  }
  Token token{.place = {file_, rest_.data(), line_},
              .follows_space = std::exchange(follows_space_, false),
              .starts_line = std::exchange(starts_line_, false)};
  if (rest_.empty()) return token;
  std::size_t length = 0;
  if (is_digit(rest_[0]) || (rest_[0] == '.' && rest_.size() > 1 && is_digit(rest_[1]))) {
    token.kind = Token::Kind::Number;
    length = number_length();
  } else if (is_word(rest_[0])) {
    token.kind = Token::Kind::Word;
    length = std::ranges::find_if_not(rest_, is_word) - rest_.begin();
  } else if (const std::size_t end = rest_[0] == '"' ? rest_.find_first_of("\"\n", 1) : 0;
             end > 0 && end < rest_.size() && rest_[end] == '"') {
    token.kind = Token::Kind::String;
    length = end + 1;
  } else {
    token.kind = Token::Kind::Symbol;
    length = symbol_length(rest_);
  }
  token.text = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return token;
}

}  // namespace impasto::hlsl
