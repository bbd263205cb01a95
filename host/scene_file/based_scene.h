// Reads a scene file that has a `base`: another input, which the file loads and then edits.
#pragma once

#include <functional>

#include "assets.h"
#include "yaml_value.h"

namespace impasto {

/// Loads an input of any kind as a scene.
using InputReader = std::function<Scene(const std::filesystem::path&, const LoadOptions&, Assets&)>;

/// `root` must have a `base` key. The time and shader in `options` win over the file's.
Scene read_based_scene(const YamlValue& root, const std::filesystem::path& folder,
                       LoadOptions options, Assets& assets, const InputReader& read_base);

/// Applies the `properties`, `queue` and `state` of one item of `edits`.
void read_edit(const YamlValue& edit, const std::filesystem::path& folder, Assets& assets,
               Material& material);

}  // namespace impasto
