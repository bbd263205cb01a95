// How large each working buffer may grow, and how a target is cut into bands.
#pragma once

#include "impasto/renderer.h"
#include "runs.h"

namespace impasto::pipeline {

constexpr std::uint32_t divide_up(std::uint64_t value, std::uint64_t step) {
  return static_cast<std::uint32_t>((value + step - 1) / step);
}

/// Rows of a target that share one set of buffers, padded to whole tiles.
struct Bands {
  std::uint32_t stride = 0, rows = 0, count = 0;
  std::uint32_t pixels() const { return stride * rows; }
};

struct Budget {
  /// Throws `Error` for shapes that the kernels cannot take.
  Budget(const Capacities& asked, const Shapes& given);

  Bands bands_of(const Target& target) const;
  std::uint32_t tiles_over(const Box& box) const;
  /// The most slots that a chunk can bin into this many tiles.
  std::uint32_t binned_slots(std::uint32_t tiles) const;
  /// The most that the tile masks take in any chunk of a run of this many triangles.
  std::uint64_t most_mask_words(const Bands& bands, std::uint64_t triangles) const;
  /// `points_and_lines` of the slots hold points or lines, which always take a piece.
  std::uint32_t clip_pieces_for(std::uint32_t slots, std::uint32_t points_and_lines) const;

  Shapes shapes;
  Capacities most;  ///< With no buffer left at 0.
  std::uint32_t mask_words;
  std::uint32_t most_work;  ///< Quanta in a batch or chunk; see compute/watchdog.glsl.
  std::uint32_t tile_width, tile_height, span_lanes;
};

/// Words in one tile's mask.
constexpr std::uint32_t mask_words_for(std::uint32_t slots) {
  return 1 + divide_up(slots, 1024) + divide_up(slots, 32);
}

Shapes default_shapes(bool software);

/// Throws `Error` unless the kernels can have these shapes.
void validate(const Shapes& shapes);

}  // namespace impasto::pipeline
