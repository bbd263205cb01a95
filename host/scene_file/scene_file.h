#pragma once

#include "assets.h"
#include "yaml_value.h"

namespace impasto {

/// `time`, when given, overrides the file's, and poses its models.
Scene read_scene_file(const YamlValue& root, const std::filesystem::path& folder,
                      std::optional<float> time, Assets& assets);

}  // namespace impasto
