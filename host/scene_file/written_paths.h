// Names and paths as a scene file can hold them.
#pragma once

#include <filesystem>
#include <string>

namespace impasto {

/// Whether the text survives a round trip through YAML, which holds only Unicode. A name from a
/// model may be any bytes.
bool can_hold(const std::string& text);

/// The file's path relative to `folder`. If the file is a symbolic link, it is not resolved,
/// because the files that it refers to are sought beside the link. Throws `Error`.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file);

}  // namespace impasto
