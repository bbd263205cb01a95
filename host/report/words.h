// Numbers and names as a terminal should show them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace impasto {

/// With commas between the thousands.
std::string grouped(std::uint64_t number);

/// A whole number grouped, and any other to three places.
std::string amount(double number);

/// "1 pixel changes", or "20 pixels change".
std::string pixels_change(std::uint64_t pixels);

/// 0 if `whole` is 0.
double percent(std::uint64_t part, std::uint64_t whole);

/// Says how much a total grew, if that is by over `tolerance` percent.
std::optional<std::string> excess_growth(std::string_view name, double before, double after,
                                         double tolerance);

/// ", light 2" for a further light's draw, and nothing for any other.
std::string light_suffix(const std::optional<std::size_t>& light);

/// Replaces control characters, so that a name from a file cannot move the cursor or colour the
/// terminal, and cuts the name to `most_bytes`.
std::string printable(std::string name, std::size_t most_bytes = 60);

inline constexpr std::size_t kNameBytes = 30;  ///< Short enough for a line of advice.

/// A printable name. A path that is too long loses its start, since its end says the most.
std::string short_name(const std::string& name, std::size_t most_bytes);

/// A printable name in quotes, cut to `kNameBytes`.
std::string quoted_name(const std::string& name);

}  // namespace impasto
