// Reads a YAML scene file that has no `base`. docs/scenes.md describes the format.
#pragma once

#include "assets.h"
#include "yaml_value.h"

namespace impasto {

/// Paths are relative to `folder`. `time`, if given, overrides the file's, also for posing models.
Scene read_scene_file(const YamlValue& root, const std::filesystem::path& folder,
                      std::optional<float> time, Assets& assets);

}  // namespace impasto
