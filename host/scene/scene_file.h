#pragma once

#include "assets.h"

namespace impasto {

/// `time`, when given, overrides the file's, and poses its models.
Scene read_scene_file(const std::filesystem::path& file, std::optional<float> time, Assets& assets);

}  // namespace impasto
