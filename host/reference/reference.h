// A plain CPU rasterizer and output merger, written from the OpenGL 4.5 specification and the
// arithmetic in docs/pipeline.md. It takes one fragment at a time, and shares no code with the
// kernels.
#pragma once

#include <functional>
#include <glm/vec2.hpp>

#include "flat_scene.h"
#include "impasto/renderer.h"

namespace impasto::reference {

// The image, with the counters, arithmetic and watched pixel that the options ask for.
Capture render_reference(const FlatScene& scene,
                         const RenderOptions& options = {.count = Counting::All});

struct Fragment {
  int x, y;  // From the bottom left.
  bool front;
  std::array<std::optional<float>, 8> depths;  // Of each sample that is covered.
};

// Clips and culls the triangle, and calls `emit` for each pixel at which a piece of it covers a
// sample. `positions` are those of the target's samples.
void rasterize(const FlatTriangle& triangle, const RenderState& state, const Target& target,
               const std::vector<glm::ivec2>& positions,
               const std::function<void(const Fragment&)>& emit);

// A pixel's channels as stored: bytes for the 8-bit formats, and the bits of halves for RGBA16F.
using Stored = std::array<int, 4>;

Stored store(glm::vec4 color, ColorFormat format);
glm::vec4 load(Stored stored, ColorFormat format);
Stored blend(const BlendState& state, glm::vec4 source, Stored stored, ColorFormat format,
             const Arithmetic& arithmetic);

// Samples one level of a repeating 2D texture of bytes, on a scale of 0 to 255. Mipmaps are plain
// averages of the texels.
glm::dvec4 sample(const Texture& texture, Filter filter, glm::dvec2 uv, int level);

}  // namespace impasto::reference
