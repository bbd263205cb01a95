// Splits an OBJ or MTL file into statements, each a keyword and its words, one at a time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "impasto/error.h"

namespace impasto {

class WavefrontLines {
 public:
  /// Fails if the text is binary data.
  WavefrontLines(std::string text, std::string file);
  WavefrontLines(const WavefrontLines&) = delete;
  WavefrontLines& operator=(const WavefrontLines&) = delete;

  /// Moves to the next statement; false at the end.
  bool next();

  const SourceLocation& where() const { return where_; }
  const std::string& keyword() const { return keyword_; }  ///< In lower case.
  /// The words after the keyword, up to any comment.
  const std::vector<std::string_view>& words() const { return words_; }
  /// The words from `first` on as one name, with its spaces and without quotes around it.
  std::string rest(std::size_t first = 0) const;

  /// The word at that index as a number, if it is one. A decimal comma is accepted, since some
  /// exporters follow the locale.
  std::optional<double> try_number(std::size_t word) const;
  /// Like `try_number`, but fails if the word is missing or is not a number.
  double double_number(std::size_t word) const;
  float number(std::size_t word) const { return static_cast<float>(double_number(word)); }

  /// Warns that this statement is ignored: once for each keyword, and for the first few keywords
  /// only.
  void ignore(Diagnostics& diagnostics);

 private:
  const std::string text_;
  std::string_view unread_;
  int lines_read_ = 0;
  SourceLocation where_;
  std::string statement_, keyword_;
  std::vector<std::string_view> words_;
  std::vector<std::string> ignored_;
};

}  // namespace impasto
