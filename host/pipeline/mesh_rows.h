// The contents of the mesh buffer.
#pragma once

#include "gl_textures.h"
#include "tables.h"

namespace impasto::pipeline {

/// The footprints' mipmaps are read from the driver, so that both backends sample the same texels.
std::vector<Row> mesh_rows(const MeshPool& meshes, std::span<const Footprints> all,
                           gl::TextureStore& textures);

}  // namespace impasto::pipeline
