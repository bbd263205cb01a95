// Paths to and from text. All text in Impasto is UTF-8.
//
// `path::string()`, and the constructor that takes a `std::string`, use the system's code page on
// Windows, and lose every letter outside it. Use these functions instead.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace impasto {

inline std::string utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// With forward slashes on every system, for a path that is saved in a file.
inline std::string generic_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

inline std::filesystem::path utf8_path(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

}  // namespace impasto
