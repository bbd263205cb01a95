#pragma once

#include "assets.h"

namespace impasto {

/// A text `.mat` file, with the shader and textures of the project that it lies in.
Material read_unity_material(const std::filesystem::path& file, const SourceLocation& named_at,
                             Assets& assets);

}  // namespace impasto
