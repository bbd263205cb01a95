// Image files as textures.
#pragma once

#include <filesystem>
#include <span>

#include "impasto/error.h"
#include "impasto/texture.h"

namespace impasto {

/// PNG, JPEG, TGA, BMP, PSD, GIF or HDR. `what` names the image in errors.
Texture decode_image(std::string_view bytes, const std::string& what,
                     const SourceLocation& named_at);
Texture load_image(const std::filesystem::path& file, const SourceLocation& named_at);

/// A cube, volume or array from its layers. One image alone is read as a strip of squares.
Texture stack_images(TextureKind kind, std::span<const Texture> images,
                     const SourceLocation& named_at);

/// `color`, or white if it is null, with alpha from `mask`: its own alpha if it has any
/// transparency, else its brightness.
Texture with_opacity(const Texture* color, const Texture& mask);

enum class SlopeFilter { Smooth, Sobel };

/// A normal map that takes the image's brightness for height. The image is taken to tile.
Texture normals_from_height(const Texture& image, SlopeFilter filter, float bumpiness);

}  // namespace impasto
