// Which of a canvas's draws Unity would join into one draw call.
//
// A canvas may draw a graphic earlier, so long as it stays above all that it overlaps. So each gets
// a depth: that of the highest graphic under it, or one more if their materials differ. Draws are
// then taken depth by depth, and material by material.
#pragma once

#include "quads.h"

namespace impasto {

struct CanvasDraw {
  Area bounds;
  std::uint32_t material = 0;  ///< Draws with the same number can be joined.
};

/// For each draw, in the canvas's order: the number of its draw call, from 0.
std::vector<std::uint32_t> batch_canvas(std::span<const CanvasDraw> draws);

}  // namespace impasto
