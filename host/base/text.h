// Text helpers. All treat text as bytes and ignore the locale.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace impasto {

using Names = std::span<const std::string_view>;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
/// Whether the character may appear in an identifier.
constexpr bool is_word(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string lower(std::string_view text);
std::string upper(std::string_view text);
/// Equality that ignores ASCII letter case.
bool same_letters(std::string_view a, std::string_view b);
/// Folds a UTF-8 name's case and Unicode form, so that names which Windows or macOS take for the
/// same file compare equal.
std::string fold_name(const std::string& name);
std::string_view trim(std::string_view text);
std::vector<std::string> split_words(std::string_view text);

/// Removes the first line from `text`, and returns that line without its newline.
std::string_view take_line(std::string_view& text);
/// The line, from 1, that holds the byte at `offset`.
int line_at(std::string_view text, std::size_t offset);

/// Nothing unless the whole text is a number, and is finite as a float.
std::optional<double> parse_number(std::string_view text);

/// The index of `word` in `names`, ignoring letter case.
std::optional<std::size_t> find_name(Names names, std::string_view word);

/// A hint for a misspelt word: "did you mean 'X'?" if a name is near, else a list of the names if
/// they are few, else an empty string.
std::string suggest(std::string_view word, Names names);

/// Like `suggest`, with a map's keys as the names.
template <typename Map>
std::string suggest_key(std::string_view word, const Map& map) {
  std::vector<std::string_view> names;
  names.reserve(map.size());
  for (const auto& entry : map) names.emplace_back(entry.first);
  return suggest(word, names);
}

}  // namespace impasto
