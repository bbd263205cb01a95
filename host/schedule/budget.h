// How large each working buffer may grow, and how a target is cut into bands.
#pragma once

#include "impasto/renderer.h"
#include "runs.h"

namespace impasto::pipeline {

constexpr std::uint32_t divide_up(std::uint64_t value, std::uint64_t step) {
  return static_cast<std::uint32_t>((value + step - 1) / step);
}

/// How a target is cut into bands: strips of rows, each with its own buffers. `stride` and `rows`
/// are the size of one band in pixels, padded to whole tiles.
struct Bands {
  std::uint32_t stride = 0, rows = 0, count = 0;
  std::uint32_t pixels() const { return stride * rows; }
};

/// The limits that scheduling works within, derived from the caller's capacities and shapes.
struct Budget {
  /// Throws `Error` for shapes that the kernels cannot take.
  Budget(const Capacities& asked, const Tuning& given);

  Bands bands_of(const Target& target) const;
  std::uint32_t tiles_over(const Box& box) const;
  /// The most slots that a chunk can bin into this many tiles.
  std::uint32_t binned_slots(std::uint32_t tiles) const;
  /// The most words that the tile masks take in any chunk of a run of this many triangles.
  std::uint64_t most_mask_words(const Bands& bands, std::uint64_t triangles) const;
  /// The size of the pool of further records for a batch. `points_and_lines` is how many of its
  /// slots hold a point or a line, each of which may need a record for its second half.
  std::uint32_t clip_pieces_for(std::uint32_t slots, std::uint32_t points_and_lines) const;

  Tuning tuning;
  Capacities most;  ///< The capacities, with each buffer's 0 replaced by its share of memory.
  std::uint32_t mask_words;  ///< Scratch words allowed for a chunk's tile masks.
  std::uint32_t most_work;   ///< Quanta in a batch or chunk; see compute/shared/watchdog.glsl.
  std::uint32_t tile_width, tile_height, span_lanes;
};

/// Words in one tile's mask: the top word, the middle words and the leaves.
constexpr std::uint32_t mask_words_for(std::uint32_t slots) {
  return 1 + divide_up(slots, 1024) + divide_up(slots, 32);
}

}  // namespace impasto::pipeline
