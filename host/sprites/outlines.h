// The outline of what shows in a sprite, and triangles that fill an outline.
#pragma once

#include "impasto/texture.h"
#include "quads.h"

namespace impasto {

/// Closed paths, as shares of a sprite's rectangle. A path inside another is a hole.
using Outline = std::vector<std::vector<glm::vec2>>;

/// An outline round every texel of the part `uv` of an eight-bit texture that is not clear, and at
/// least `margin` texels from them. Like Unity's, it has some tens of corners. It is empty if all
/// are clear.
Outline trace_outline(const Texture& texture, const Area& uv, float margin);

/// Three corners for each triangle, clockwise. Whatever is outside the unit square is cut off.
std::vector<glm::vec2> triangulate(const Outline& outline);

}  // namespace impasto
