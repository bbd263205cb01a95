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

std::string pixels_change(std::uint64_t pixels) {
  return grouped(pixels) + (pixels == 1 ? " pixel changes" : " pixels change");
}

double percent(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(whole);
}

std::optional<std::string> excess_growth(std::string_view name, double before, double after,
                                         double tolerance) {
  if (100 * (after - before) <= tolerance * before) return {};
  return fmt::format(
      "{} grew from {} to {}{}, past the tolerance of {:g}%", name, amount(before), amount(after),
      before > 0 ? fmt::format(", by {:.1f}%", 100 * (after - before) / before) : "", tolerance);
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

std::string short_name(const std::string& name, std::size_t most_bytes) {
  const std::size_t last = name.rfind('/');
  if (name.size() <= most_bytes || last == std::string::npos) return printable(name, most_bytes);
  const std::string dots = "...";
  const std::size_t from = std::min(name.find('/', name.size() + dots.size() - most_bytes), last);
  return printable(dots + name.substr(from), most_bytes);
}

std::string quoted_name(const std::string& name) {
  return "'" + short_name(name, kNameBytes) + "'";
}

}  // namespace impasto
