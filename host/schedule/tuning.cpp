#include "tuning.h"

#include <bit>

#include "fail.h"

namespace impasto::pipeline {

Tuning::Tuning(const Shapes& given, bool software_driver)
    : shapes(given),
      software(software_driver && (given.block_height == 4 || given == quick_shapes())),
      quick(software && given == quick_shapes()) {}

void validate(const Shapes& s) {
  constexpr std::uint32_t kMaxTileSide = 64;  // As far as coverage.glsl's edges stay exact.
  const std::uint32_t width = s.block_width * s.blocks_x;
  const std::uint32_t height = s.block_height * s.blocks_y;
  const auto fits = [](std::uint32_t value, std::uint32_t least, std::uint32_t most) {
    return std::has_single_bit(value) && value >= least && value <= most;
  };
  if (!fits(s.block_width, 2, 4) || !fits(s.block_height, 2, s.block_width) ||
      !fits(s.blocks_x, 1, kMaxTileSide / s.block_width) ||
      !fits(s.blocks_y, 1, kMaxTileSide / s.block_height) || !fits(s.quads_x, 2, width / 2) ||
      !fits(s.quads_y, 2, height / 2) || s.quads_x * s.quads_y < 8) {
    fail({}, "shapes must be powers of two, with at least 8 quads dividing a tile of at most 64x64",
         "shapes");
  }
}

// On llvmpipe a work group is eight invocations, which is one subgroup. On a GPU a group is whole
// warps, and blocks of one quad use few enough registers for many warps to hide memory latency.
Shapes default_shapes(bool software) {
  if (software)
    return {.block_height = 4, .blocks_x = 4, .blocks_y = 2, .quads_x = 4, .quads_y = 2};
  return {.block_height = 2,
          .blocks_x = 8,
          .blocks_y = 8,
          .quads_x = 8,
          .quads_y = 4,
          .block_width = 2};
}

Shapes quick_shapes() {
  return {.block_height = 2,
          .blocks_x = 8,
          .blocks_y = 4,
          .quads_x = 4,
          .quads_y = 2,
          .block_width = 2};
}

}  // namespace impasto::pipeline
