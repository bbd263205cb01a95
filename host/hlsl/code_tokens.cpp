#include "code_tokens.h"

#include "text.h"

namespace impasto {

CodeTokens::CodeTokens(std::string text) : text_(std::move(text)) {
  int depth = 0;
  int depth_outside_macro = 0;
  bool in_macro = false;
  for (std::size_t at = 0, end = 0; at < text_.size(); at = end) {
    const char c = text_[at];
    end = at + 1;
    if (c == '\n' && in_macro && text_[at - 1] != '\\') {
      in_macro = false;
      depth = depth_outside_macro;
    }
    if (c == '#' && !in_macro) {
      in_macro = trim(std::string_view(text_).substr(end, 80)).starts_with("define");
      depth_outside_macro = depth;
      if (!in_macro) end = text_.find('\n', at);
    } else if (!is_space(c) && c != '\\') {
      while (is_word(c) && end < text_.size() && is_word(text_[end])) ++end;
      if (c == ')' || c == ']' || c == '}') --depth;
      tokens_.push_back({at, end - at, depth, in_macro});
      if (c == '(' || c == '[' || c == '{') ++depth;
    }
  }
}

std::string_view CodeTokens::operator[](std::size_t i) const {
  return i < size() ? std::string_view(text_).substr(tokens_[i].start, tokens_[i].length) : "";
}

bool CodeTokens::is_name(std::size_t i) const {
  return i < size() && is_word((*this)[i][0]) && !is_digit((*this)[i][0]);
}

bool CodeTokens::touches_next(std::size_t i) const {
  return i < size() && i + 1 < size() &&
         tokens_[i].start + tokens_[i].length == tokens_[i + 1].start;
}

std::size_t CodeTokens::end_of_expression(std::size_t i) const {
  std::size_t end = i;
  while (end < size() && depth(end) >= depth(i) && in_macro(end) == in_macro(i) &&
         !(depth(end) == depth(i) && ((*this)[end] == ";" || (*this)[end] == ","))) {
    ++end;
  }
  return end;
}

std::size_t CodeTokens::closer_of(std::size_t opener) const {
  std::size_t i = opener + 1;
  while (i < size() && depth(i) > depth(opener)) ++i;
  return i;
}

SourceLocation CodeTokens::location_of(std::size_t i, SourceLocation start) const {
  constexpr std::string_view kDirective = "#line ";
  SourceLocation where{std::move(start.file), 1};
  std::string_view rest = std::string_view(text_).substr(0, tokens_.at(i).start);
  while (rest.find('\n') != std::string_view::npos) {
    const std::string_view line = trim(take_line(rest));
    ++where.line;
    if (!line.starts_with(kDirective)) continue;
    const std::size_t quote = std::min(line.find('"'), line.size());
    where.line = static_cast<int>(
        parse_number(trim(line.substr(0, quote).substr(kDirective.size()))).value_or(0));
    if (quote < line.size()) where.file = line.substr(quote + 1, line.size() - quote - 2);
  }
  return where;
}

std::string CodeTokens::current(std::size_t i) const {
  return edits_.contains(i) ? edits_.at(i) : std::string((*this)[i]);
}

std::string CodeTokens::edited() const {
  std::string result;
  std::size_t copied = 0;
  for (const auto& [i, text] : edits_) {
    if (i >= size()) break;
    result += text_.substr(copied, tokens_[i].start - copied) + text;
    copied = tokens_[i].start + tokens_[i].length;
  }
  return result + text_.substr(copied);
}

}  // namespace impasto
