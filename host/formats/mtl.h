// Reads MTL files, the material libraries of OBJ models.
#pragma once

#include "model_textures.h"

namespace impasto {

/// The materials of an MTL file, in its order.
std::vector<ModelMaterial> read_mtl(const std::filesystem::path& file, ModelTextures& textures,
                                    Diagnostics& diagnostics);

}  // namespace impasto
