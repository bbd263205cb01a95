// Reads a texture that Unity saved as text, such as the atlas of a TextMeshPro font.
#pragma once

#include "field.h"
#include "impasto/scene.h"

namespace impasto {

/// The `m_TextureSettings` of a texture or a render texture.
Sampler read_sampler(const Field& settings);

/// Throws `Error`, also if the texture is compressed.
MaterialTexture read_saved_texture(const Field& fields);

}  // namespace impasto
