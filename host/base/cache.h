// Results that are slow to make, kept on disk between runs. Nothing depends on finding one.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace impasto {

/// `IMPASTO_CACHE`, else `impasto` in the user's cache folder. Empty turns the cache off.
std::filesystem::path cache_folder();

/// Nothing unless the entry is whole, and was written under exactly this key.
std::optional<std::string> read_cache(std::string_view kind, std::string_view key);

/// Replaces the entry whole, and drops the oldest of its kind when there are too many. No
/// file that Impasto did not write is touched. Returns whether it was written.
bool write_cache(std::string_view kind, std::string_view key, std::string_view value);

}  // namespace impasto
