// Loading for a caller that reads many files of one project.
#pragma once

#include "impasto/plan.h"
#include "unity_project.h"

namespace impasto {

/// As the public `load_scene`, but the project is scanned only once for each `index`.
Scene load_scene(const std::filesystem::path& input, const LoadOptions& options,
                 Diagnostics& diagnostics, AssetIndex& index);

}  // namespace impasto
