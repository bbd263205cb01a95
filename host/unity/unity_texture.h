// Imports an image file as Unity's texture importer would.
#pragma once

#include "assets.h"

namespace impasto {

/// An image as Unity imports it, by the settings in its .meta file; or a render texture. Its
/// `texture` is null, with a warning at `named_at`, if the asset is missing or is no image that
/// Impasto reads.
MaterialTexture import_unity_texture(const std::filesystem::path& file,
                                     const SourceLocation& named_at, Assets& assets);

}  // namespace impasto
