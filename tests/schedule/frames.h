// Frames for the tests of scheduling, which need no device.
#pragma once

#include "checks.h"

namespace impasto::test {

inline FlatDraw flat_draw(const RenderState& state, std::size_t triangles = 1,
                          Shading shading = Shading::Plain) {
  return {std::vector(triangles, cover({1, 1, 1, 1})), state, shading};
}

inline Frame frame_of(std::vector<FlatDraw> draws, int side = 64) {
  return to_frame({.target = {.width = side, .height = side}, .draws = std::move(draws)});
}

inline RenderState blending(BlendFactor src, BlendFactor dst) {
  return {.depth_write = false, .blend = {{src, dst}, {src, dst}}};
}

inline const RenderState kOpaque{};
inline const RenderState kAlphaBlended =
    blending(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
inline const RenderState kAdditive = blending(BlendFactor::One, BlendFactor::One);

}  // namespace impasto::test
