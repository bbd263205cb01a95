// A scene file that is another input with some things changed.
#pragma once

#include <functional>

#include "assets.h"
#include "yaml_value.h"

namespace impasto {

using InputReader = std::function<Scene(const std::filesystem::path&, const LoadOptions&, Assets&)>;

/// `root` has a `base`. The options' time and shader win over the file's.
Scene read_based_scene(const YamlValue& root, const std::filesystem::path& folder,
                       LoadOptions options, Assets& assets, const InputReader& read_base);

/// Applies the `properties`, `queue` and `state` of one item of `edits`.
void read_edit(const YamlValue& edit, const std::filesystem::path& folder, Assets& assets,
               Material& material);

}  // namespace impasto
