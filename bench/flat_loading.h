// Times loading and planning a huge tilemap and a crowded canvas, each at two sizes.
#pragma once

#include <filesystem>

namespace impasto::bench {

/// Writes the scenes into `folder`, and prints a table. `tiny` takes a hundredth of everything.
void run_flat_loading(const std::filesystem::path& folder, bool tiny);

}  // namespace impasto::bench
