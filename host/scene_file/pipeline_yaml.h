// Reads a scene file's `pipeline`, and URP's settings under `universal`.
#pragma once

#include <functional>

#include "impasto/scene.h"
#include "yaml_value.h"

namespace impasto {

/// Gives the index of the material that a value names. Throws `Error`.
using MaterialFinder = std::function<std::size_t(const YamlValue& name)>;

/// What the file does not mention stays as the scene has it.
void read_pipeline(const YamlValue& root, const MaterialFinder& find_material, Scene& scene);

}  // namespace impasto
