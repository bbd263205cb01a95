// Reads Unity's .mat files.
#pragma once

#include "assets.h"

namespace impasto {

/// Reads a text .mat file, and loads its shader and textures from the project around it. A
/// `shader` takes the place of its own, which then need not load.
Material read_unity_material(const std::filesystem::path& file, const SourceLocation& named_at,
                             Assets& assets, const std::shared_ptr<const Shader>& shader = {});

/// Reads the material that a reference names: a .mat file, one inside another text file, or one of
/// Unity's own.
Material read_unity_material(const Field& reference, Assets& assets);

}  // namespace impasto
