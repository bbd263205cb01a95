#include "budget.h"

#include <algorithm>
#include <bit>

#include "impasto/limits.h"
#include "layout.h"

namespace impasto::pipeline {

constexpr std::uint32_t kAlwaysBinned = 32;  // Slots, however little memory there is.

Budget::Budget(const Capacities& asked, const Tuning& given)
    : tuning(given),
      most(asked),
      tile_width(tuning.shapes.block_width * tuning.shapes.blocks_x),
      tile_height(tuning.shapes.block_height * tuning.shapes.blocks_y),
      span_lanes(tuning.shapes.quads_x * tuning.shapes.quads_y) {
  validate(tuning.shapes);
  // A capacity left at 0 gets a share of the memory, in 64ths. The shares add up to less than the
  // whole, and the ceilings keep every buffer within the 128 MiB that OpenGL promises.
  const auto choose = [&](std::uint32_t& value, std::uint64_t share, std::uint64_t item_bytes,
                          std::uint64_t least, std::uint64_t ceiling) {
    const std::uint64_t wanted = value != 0 ? value : asked.memory_bytes / 64 * share / item_bytes;
    value = static_cast<std::uint32_t>(std::clamp(wanted, least, ceiling));
  };
  constexpr std::uint64_t kRowBytes = 16;
  constexpr std::uint64_t kRecordBytes = layout::kRecordRows * kRowBytes;
  constexpr std::uint64_t kNodeBytes = layout::kNodeRows * kRowBytes;
  // One triangle, and one quad of it, must always fit.
  constexpr std::uint64_t kOneTriangle = layout::kMaxClipPieces + 3;
  choose(most.triangles, 11, kRecordBytes + kRowBytes + 8, 1,
         layout::kMaxGroups * std::uint64_t{layout::kClipLanes});
  choose(most.vertex_vectors, 15, kRowBytes, 3 * (limits::kMaxVaryingVectors + 1ULL), 1U << 23);
  choose(most.clip_pieces, 4, kRecordBytes, kOneTriangle, 1U << 19);
  choose(most.binned_triangles, 64, 1, 1, layout::kMaxBinnedSlots);
  choose(most.spans, 1, kRowBytes, kOneTriangle, 1U << 19);
  choose(most.fragments, 15, kNodeBytes, 4 * kOneTriangle,
         layout::kMaxGroups * std::uint64_t{layout::kListLanes});
  choose(most.band_pixels, 6, 20, 1, layout::kMaxGroups * 32ULL);
  // A slow integrated GPU does some 10¹⁰ steps a second, and watchdogs wait 640 ms or more.
  constexpr std::uint64_t kSafeSteps = 1ULL << 32, kMostSteps = 1ULL << 44;
  most_work =
      divide_up(std::min(asked.dispatch_steps != 0 ? asked.dispatch_steps : kSafeSteps, kMostSteps),
                layout::kQuantumSteps);
  mask_words = 0;
  choose(mask_words, 4, 4, 1, 1U << 23);
}

Bands Budget::bands_of(const Target& target) const {
  const std::uint32_t stride = divide_up(target.width, tile_width) * tile_width;
  const std::uint32_t tile_rows = divide_up(target.height, tile_height);
  // Half as many pixels keep the planes of eight samples within a buffer, and within the cap.
  const std::uint32_t pixels = target.samples > 1 ? most.band_pixels / 2 : most.band_pixels;
  const std::uint32_t count = divide_up(tile_rows, std::max(pixels / (stride * tile_height), 1U));
  // Share the rows evenly, since every band's buffers are of the same size.
  const std::uint32_t rows = divide_up(tile_rows, count) * tile_height;
  return {stride, rows, divide_up(target.height, rows)};
}

std::uint32_t Budget::tiles_over(const Box& box) const {
  return (divide_up(box.x1, tile_width) - box.x0 / tile_width) *
         (divide_up(box.y1, tile_height) - box.y0 / tile_height);
}

std::uint32_t Budget::binned_slots(std::uint32_t tiles) const {
  std::uint32_t slots = most.binned_triangles;
  while (slots > kAlwaysBinned && std::uint64_t{mask_words_for(slots)} * tiles > mask_words)
    slots /= 2;
  return slots;
}

std::uint64_t Budget::most_mask_words(const Bands& bands, std::uint64_t triangles) const {
  const std::uint64_t tiles = tiles_over({0, 0, bands.stride, bands.rows});
  const auto slots =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(triangles, most.binned_triangles));
  return std::min(tiles * mask_words_for(slots),
                  std::max<std::uint64_t>(mask_words, tiles * mask_words_for(kAlwaysBinned)));
}

std::uint32_t Budget::clip_pieces_for(std::uint32_t slots, std::uint32_t points_and_lines) const {
  constexpr std::uint32_t kAlways = 1U << 16;  // Few batches clip more than a small part.
  return std::min({most.clip_pieces, slots * (layout::kMaxClipPieces + 3),
                   points_and_lines + slots / 4 + kAlways});
}

}  // namespace impasto::pipeline
