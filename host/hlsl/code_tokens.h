// HLSL text, without comments, as tokens that can be edited in place. No edit moves a line.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "impasto/error.h"

namespace impasto {

class CodeTokens {
 public:
  /// Words and single symbols. Directives are left out, but for the bodies of #define.
  explicit CodeTokens(std::string text);

  std::size_t size() const { return tokens_.size(); }
  /// Empty outside the text, on either side.
  std::string_view operator[](std::size_t i) const;
  bool is_name(std::size_t i) const;
  /// How many brackets of any kind are open around the token. A bracket is outside its own pair.
  int depth(std::size_t i) const { return tokens_[i].depth; }
  bool in_macro(std::size_t i) const { return tokens_[i].in_macro; }
  /// Whether no space stands between the token and the next.
  bool touches_next(std::size_t i) const;
  /// From `i` on: the first `;` or `,` at its depth, or the bracket that closes around it.
  std::size_t end_of_expression(std::size_t i) const;

  /// The bracket that closes this one; `size()` if none does.
  std::size_t closer_of(std::size_t opener) const;
  /// By the `#line` directives before the token; `start` is where the text begins.
  SourceLocation location_of(std::size_t i, SourceLocation start) const;

  void replace(std::size_t i, std::string text) { edits_[i] = std::move(text); }
  void prepend(std::size_t i, const std::string& text) { replace(i, text + current(i)); }
  void append(std::size_t i, const std::string& text) { replace(i, current(i) + text); }
  std::string edited() const;

 private:
  struct Token {
    std::size_t start, length;
    int depth;
    bool in_macro;
  };
  std::string current(std::size_t i) const;

  std::string text_;
  std::vector<Token> tokens_;
  std::map<std::size_t, std::string> edits_;
};

}  // namespace impasto
