// Times the way from a generated Unity project to its first draw, beside parsing the files that it
// needs.
#pragma once

#include <filesystem>

namespace impasto::bench {

/// Writes the project into `folder`, and prints a table. `tiny` takes a hundredth of everything.
void run_unity_loading(const std::filesystem::path& folder, bool tiny);

}  // namespace impasto::bench
