// Reads a texture that Unity saved as text, such as the atlas of a TextMeshPro font.
#pragma once

#include "field.h"
#include "impasto/scene.h"

namespace impasto {

/// A setting of anti-aliasing as 1, 2, 4 or 8 samples. Unity writes 0 or 1 for none.
int samples_in(const Field& setting);

/// The `m_TextureSettings` of a texture or a render texture.
Sampler read_sampler(const Field& settings);

/// Throws `Error`, also if the texture is compressed.
MaterialTexture read_saved_texture(const Field& fields);
/// Likewise, a Texture2DArray or a Texture3D.
MaterialTexture read_saved_stack(const Field& fields, TextureKind kind);

}  // namespace impasto
