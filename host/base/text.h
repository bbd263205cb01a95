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
constexpr bool is_word(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string lower(std::string_view text);
std::string upper(std::string_view text);
bool same_letters(std::string_view a, std::string_view b);
/// Equal for names that Windows or macOS take for the same file, in any script.
std::string fold_name(const std::string& name);
std::string_view trim(std::string_view text);
std::vector<std::string> split_words(std::string_view text);

/// Takes the first line off `text`, and returns it without its ending.
std::string_view take_line(std::string_view& text);
/// The line, from 1, that holds the byte at `offset`.
int line_at(std::string_view text, std::size_t offset);

/// The whole text as a finite number.
std::optional<double> parse_number(std::string_view text);

/// The place of `word` among `names`, in any letter case.
std::optional<std::size_t> find_name(Names names, std::string_view word);

/// "did you mean 'X'?" for a near name, else the choices if they are few, else nothing.
std::string suggest(std::string_view word, Names names);

/// The same, among the keys of a map.
template <typename Map>
std::string suggest_key(std::string_view word, const Map& map) {
  std::vector<std::string_view> names;
  names.reserve(map.size());
  for (const auto& entry : map) names.emplace_back(entry.first);
  return suggest(word, names);
}

}  // namespace impasto
