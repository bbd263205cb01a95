#include "words.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace impasto {

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string amount(double number) {
  const bool whole = number >= 0 && number < 1e18 && number == std::floor(number);
  return whole ? grouped(static_cast<std::uint64_t>(number)) : fmt::format("{:.3f}", number);
}

double percent(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(whole);
}

std::string light_suffix(const std::optional<std::size_t>& light) {
  return light ? ", light " + std::to_string(*light) : "";
}

std::string printable(std::string name, std::size_t most_bytes) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  if (name.size() <= most_bytes) return name;
  std::size_t end = most_bytes - 3;
  while (end > 0 && (name[end] & 0xc0) == 0x80) --end;  // Not inside a character.
  return name.substr(0, end) + "...";
}

std::string quoted_name(const std::string& name) { return "'" + printable(name, kNameBytes) + "'"; }

}  // namespace impasto
