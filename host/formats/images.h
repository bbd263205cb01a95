// Image processing for texture import: building cubes and arrays, resizing, rearranging channels,
// and making normal maps.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "impasto/error.h"
#include "impasto/texture.h"

namespace impasto {

/// A cube, volume or array from its layers. One image alone is read as a strip of squares.
Texture stack_images(TextureKind kind, std::span<const Texture> images,
                     const SourceLocation& named_at);

/// A cube from one image, known by its shape: a strip of six, a wide cross, or a panorama of
/// latitude and longitude with +X in its middle.
std::optional<Texture> cube_from_image(const Texture& image);

Texture resized(const Texture& image, int width, int height);

/// Whether red, green and blue are nearly the same everywhere.
bool is_grey(const Texture& image);
Texture without_alpha(const Texture& image);
Texture with_grey_as_alpha(const Texture& image);

/// What a channel is filled from, in the order of Unity's `TextureImporterSwizzle`.
enum class Channel { R, G, B, A, OneMinusR, OneMinusG, OneMinusB, OneMinusA, Zero, One };
using Swizzle = std::array<Channel, 4>;

Texture swizzled(const Texture& image, const Swizzle& swizzle);

/// Gives each wholly clear texel the colour of the nearest one that is not, so that filtering
/// leaves no fringe.
void dilate_colors(Texture& image);

/// `color`, or white if it is null, with alpha from `mask`: the mask's own alpha if it has any
/// transparency, else its green channel. The result has the size of the wider image.
Texture with_opacity(const Texture* color, const Texture& mask);

enum class SlopeFilter { Smooth, Sobel };
/// The default for a normal map made from heights.
inline constexpr float kUsualBumpiness = 0.25F;

/// A normal map that takes the image's brightness for height. The image is taken to tile.
Texture normals_from_height(const Texture& image, SlopeFilter filter, float bumpiness);

}  // namespace impasto
