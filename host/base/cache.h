// A disk cache for results that are slow to compute. A missing entry costs only time.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace impasto {

/// `IMPASTO_CACHE`, else `impasto` in the user's cache folder. Empty turns the cache off.
std::filesystem::path cache_folder();

/// The stored value; nothing if the entry is missing, is damaged or has another key. `kind` names
/// the subfolder that holds entries of one sort.
std::optional<std::string> read_cache(std::string_view kind, std::string_view key);

/// Replaces the entry atomically, and drops the oldest entries of its kind when there are too many.
/// No file that Impasto did not write is touched. Returns whether the entry was written.
bool write_cache(std::string_view kind, std::string_view key, std::string_view value);

}  // namespace impasto
