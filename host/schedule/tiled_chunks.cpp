// The part of `ChunkRecorder` that records the tiled path: binning, and the tile kernel.
#include <algorithm>
#include <bit>

#include "chunks.h"

namespace impasto::pipeline {

using layout::kStatusQueue;

void ChunkRecorder::record_tiled() {
  const layout::BinArguments bin =
      bin_arguments(take_scratch(tiles_), take_scratch(tiles_), take_sieve(chunk_.slots));
  // One quad hides nothing. Among many triangles, few that hide a tile come after what they hide.
  constexpr std::uint32_t kQuad = 2;
  const bool reads = rejects_by_depth() && chunk_.slots >= layout::kWorthReadingDepth;
  const bool occludes = rejects_by_depth() && run_->has_occluders && !reads && chunk_.slots > kQuad;
  const LaunchSize size{std::uint64_t{chunk_.slots} * bin.lanes};
  if (reads) launch("far_depths", bin, {tiles_});
  if (occludes) {
    schedule_.commands.emplace_back(ZeroScratch{bin.far_depths, tiles_});
    launch("occlude", bin, size);
  }
  Features binning = one_or_several();
  binning.sieves = run_->features.sieves;
  binning.rejects_by_depth = reads || occludes;
  launch("bin", bin, size, binning);
  record_tile_order(bin, {1});

  if (run_->method == Method::Cover) {
    launch("cover",
           layout::TileArguments{.chunk = chunk_,
                                 .tile_masks = bin.tile_masks,
                                 .touched_tiles = bin.touched_tiles,
                                 .fragment_log = {schedule_.log, schedule_.log_capacity}},
           queued(kStatusQueue));
  } else if (run_->method == Method::Ordered) {
    record_tile(bin, 0, {}, run_->features);
  } else {
    const std::uint32_t winners = take_scratch(bands_.pixels() * samples());
    const layout::CellQueues cells = take_cell_queues();
    record_tile(bin, winners, cells, run_->features);
    // Where a cell is a block, the tile kernel has queued them itself.
    if (!shades_blocks()) record_classify(winners, cells, bin.touched_tiles);
    record_shading(winners, cells);
  }

  // Long masks are nearly empty, so a kernel clears just the words that are set. Short masks are
  // not worth a dispatch, and are cleared whole.
  constexpr std::uint32_t kShortMask = 1024;
  if (chunk_.slots > kShortMask) {
    launch("clear_masks", layout::ClearMasksArguments{chunk_, bin.tile_masks}, {tiles_});
  } else {
    schedule_.commands.emplace_back(
        ZeroScratch{bin.tile_masks, tiles_ * mask_words_for(chunk_.slots)});
  }
}

void ChunkRecorder::record_in_parts(const SlotRange& range, const Box& box) {
  const bool mixed = run_->method == Method::Mixed;
  const std::uint32_t part_slots = std::bit_floor(binned_slots(box));
  const std::uint32_t winners = take_zeroed_plane();
  const std::uint32_t touched_tiles = take_scratch(tiles_), far_depths = take_scratch(tiles_);
  const std::uint32_t sieve = take_sieve(std::min(part_slots, range.slots));
  // A part that does not read the depths rejects by those of an earlier one.
  schedule_.commands.emplace_back(ZeroScratch{far_depths, tiles_});
  layout::NearestArguments nearest{.chunk = chunk_};
  if (mixed) {
    nearest.depth_keys = take_zeroed_plane();
    nearest.notes = take_scratch(chunk_.slots * 4);
    nearest.large = {.first = take_scratch(chunk_.slots),
                     .status = static_cast<std::uint32_t>(schedule_.status.size()),
                     .part_shift = static_cast<std::uint32_t>(std::countr_zero(part_slots)),
                     .tile_groups = divide_up(tiles_, layout::kUsualGroupSize)};
    launch("nearest", nearest, over_slots(), nearest_features());
  }

  const std::pair whole{chunk_, work_};
  for (std::uint32_t done = 0; done < range.slots; done += part_slots) {
    open_chunk({range.draw, range.first_triangle + done, range.first_slot + done,
                std::min(part_slots, range.slots - done)},
               box, layout::kPartQueues);
    schedule_.overflow_checks.back().node_capacity = part_slots;
    layout::BinArguments bin = bin_arguments(touched_tiles, far_depths, sieve);
    bin.large = nearest.large.first + done;
    record_part(bin, winners);
  }
  std::tie(chunk_, work_) = whole;

  if (mixed) return record_claims(nearest, winners);
  const layout::CellQueues cells = take_cell_queues();
  record_classify(winners, cells, {});
  record_shading(winners, cells);
}

// In a mixed run `nearest` has sized these dispatches, so a part with no large triangle costs
// little.
void ChunkRecorder::record_part(layout::BinArguments bin, std::uint32_t winners) {
  const bool mixed = run_->method == Method::Mixed;
  if (mixed) bin.lanes = in_.budget.tuning.software ? 1 : layout::kLargeLanes;
  const LaunchSize over_tiles = mixed ? queued(layout::kStatusAnyLarge) : LaunchSize{tiles_};
  if (rejects_by_depth())
    launch("far_depths", bin, mixed ? queued(layout::kStatusManyLarge) : over_tiles);
  launch("bin", bin,
         mixed ? queued(layout::kStatusNodes) : LaunchSize{std::uint64_t{chunk_.slots} * bin.lanes},
         {.rejects_by_depth = rejects_by_depth(), .sieves = run_->features.sieves, .mixed = mixed});
  record_tile_order(bin, mixed ? over_tiles : LaunchSize{1});
  Features features = run_->features;
  features.in_parts = true;
  record_tile(bin, winners, {}, features);
  launch("clear_masks", layout::ClearMasksArguments{chunk_, bin.tile_masks}, over_tiles);
}

// The fewer the triangles, the larger they may be, and the more invocations share each.
layout::BinArguments ChunkRecorder::bin_arguments(std::uint32_t touched_tiles,
                                                  std::uint32_t far_depths,
                                                  std::uint32_t sieve) const {
  const bool software = in_.budget.tuning.software;
  const std::uint32_t invocations = software ? 1U << 9 : 1U << 14;
  const std::uint32_t most =
      std::min(tiles_, software ? layout::kGranule : layout::kUsualGroupSize);
  return {.chunk = chunk_,
          .tile_masks = head_words_,
          .touched_tiles = touched_tiles,
          .lanes = std::bit_floor(std::clamp(invocations / chunk_.slots, 1U, most)),
          .far_depths = far_depths,
          .sieve = sieve};
}

std::uint32_t ChunkRecorder::take_sieve(std::uint32_t slots) {
  constexpr std::uint32_t kWorthADispatch = 64;
  return run_->features.sieves && slots >= kWorthADispatch ? take_scratch(divide_up(slots, 32) * 32)
                                                           : 0;
}

// One more dispatch is nothing to a long chunk, or to a frame with few runs.
void ChunkRecorder::record_tile_order(const layout::BinArguments& bin, const LaunchSize& size) {
  constexpr std::size_t kFewRuns = 64, kManySlots = 1024;
  const Tuning& tuning = in_.budget.tuning;
  if (tuning.software && !tuning.quick &&
      (chunk_.slots >= kManySlots || in_.plan.runs.size() < kFewRuns))
    launch("order_tiles", bin, size);
}

void ChunkRecorder::record_tile(const layout::BinArguments& bin, std::uint32_t winners,
                                const layout::CellQueues& cells, Features features) {
  if (bin.sieve != 0) launch("sieve", bin, {divide_up(chunk_.slots, 32)});
  const glm::uvec2 watched = in_.plan.watched.value_or(glm::uvec2(0));
  const bool ordered = run_->method == Method::Ordered;
  if (!ordered)
    features.format = ColorFormat::Rgba8;  // It writes no colour, so all formats share a variant.
  using Tile = KernelTaking<layout::TileArguments>;
  launch(samples() > 1 ? Tile("tile_samples") : Tile("tile"),
         layout::TileArguments{.chunk = chunk_,
                               .tile_masks = bin.tile_masks,
                               .touched_tiles = bin.touched_tiles,
                               .winners = winners,
                               .sieve = bin.sieve,
                               .fragment_log = {.status = schedule_.log,
                                                .capacity = schedule_.log_capacity,
                                                .watched_pixel = watched.x | watched.y << 16},
                               .cells = cells},
         queued(kStatusQueue), features, ordered ? only_material() : std::nullopt);
}

}  // namespace impasto::pipeline
