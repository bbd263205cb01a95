#include "chunks.h"

#include <algorithm>
#include <bit>

namespace impasto::pipeline {

using layout::kGeometryLanes;
using layout::kStatusNodes;
using layout::kStatusQueue;

ChunkRecorder::ChunkRecorder(const ScheduleInputs& inputs, Schedule& schedule)
    : in_(inputs), schedule_(schedule) {
  for (const Run& run : in_.plan.runs) {
    const Target& target = in_.frame.targets[in_.plan.draws[run.first_draw].draw->target];
    const Bands bands = in_.budget.bands_of(target);
    if (run.method == Method::Lists) head_words_ = std::max(head_words_, bands.pixels());
    if (reported_method(run.method) != MergeMethod::Tiled) continue;
    const std::uint64_t words = in_.budget.most_mask_words(bands, run.triangles);
    schedule_.zero_words = std::max(schedule_.zero_words, divide_up(words, 4) * 4);
  }
  if (head_words_ > 0) schedule_.commands.emplace_back(ZeroScratch{0, head_words_});
  schedule_.zero_words += head_words_;
  schedule_.scratch_words = schedule_.zero_words;
}

void ChunkRecorder::record(const Stretch& stretch) {
  const PlannedDraw& draw = in_.plan.draws[stretch.draw];
  run_ = &in_.plan.runs[draw.run];
  target_ = draw.draw->target;
  bands_ = in_.budget.bands_of(in_.frame.targets[target_]);
  for (std::uint32_t band = 0; band < bands_.count; ++band) {
    Box box = run_->box.within(confinement_.value_or(run_->box));
    box.y0 = std::max(box.y0, band * bands_.rows);
    box.y1 = std::min(box.y1, (band + 1) * bands_.rows);
    if (box.empty()) continue;
    const std::uint32_t most = reported_method(run_->method) == MergeMethod::Tiled
                                   ? in_.budget.binned_slots(in_.budget.tiles_over(box))
                                   : layout::kMaxGroups * in_.budget.span_lanes;
    for (std::uint32_t done = 0; done < stretch.slots;) {
      const std::uint64_t start = stretch.first_triangle + done;
      std::uint64_t count = std::min(stretch.slots - done, most);
      if (const auto cut = in_.cuts.chunks.upper_bound(start); cut != in_.cuts.chunks.end()) {
        count = std::min(count, *cut - start);
      }
      const auto halvings = in_.cuts.screen_halvings.find(start);
      record_halves(
          {stretch.draw, start, stretch.first_slot + done, static_cast<std::uint32_t>(count)}, box,
          halvings == in_.cuts.screen_halvings.end() ? 0 : halvings->second);
      done += count;
    }
  }
}

void ChunkRecorder::record_halves(const Stretch& stretch, const Box& box, int halvings) {
  if (halvings == 0 || box.quads() == 1) return record_chunk(stretch, box);
  for (const Box& half : box.halves()) record_halves(stretch, half, halvings - 1);
}

void ChunkRecorder::record_chunk(const Stretch& stretch, const Box& box) {
  p_ = {.first = stretch.first_slot,
        .count = stretch.slots,
        .x0 = box.x0,
        .y0 = box.y0,
        .x1 = box.x1,
        .y1 = box.y1,
        .band_y = box.y0 / bands_.rows * bands_.rows,
        .stride = bands_.stride,
        .band_pixels = bands_.pixels(),
        .status = schedule_.add_status(run_->materials.size()),
        .flags = run_->flags,
        .log = schedule_.log,
        .log_capacity = schedule_.log_capacity,
        .watched = in_.plan.watched ? in_.plan.watched->x | in_.plan.watched->y << 16 : 0,
        .first_triangle = static_cast<std::uint32_t>(stretch.first_triangle - stretch.first_slot),
        .draw = stretch.draw,
        .most_work = stretch.slots > 1 || box.quads() > 1 ? in_.budget.most_work : 0};
  tiles_ = in_.budget.tiles_over(box);
  next_word_ = schedule_.zero_words;
  schedule_.watches.push_back({false, stretch.first_triangle, stretch.slots, stretch.draw,
                               p_.status, in_.budget.most.spans, in_.budget.most.fragments,
                               box.quads()});
  if (reported_method(run_->method) == MergeMethod::Tiled) {
    record_tiled();
  } else {
    record_racing();
  }
  if (run_->replaces_color) schedule_.hiding_commands = schedule_.commands.size();
}

void ChunkRecorder::record_tiled() {
  p_.queue = take_scratch(tiles_);
  p_.masks = head_words_;
  // The fewer the triangles, the larger they may be, and the more invocations share each.
  constexpr std::uint32_t kBinningInvocations = 1U << 14;
  p_.lanes = std::bit_floor(
      std::clamp(kBinningInvocations / p_.count, 1U, std::min(tiles_, kGeometryLanes)));
  launch(Kernel::Bin, {}, {}, divide_up(std::uint64_t{p_.count} * p_.lanes, kGeometryLanes));

  if (run_->method == Method::Ordered) {
    launch(Kernel::Tile, run_->features, only_material(), 0, p_.status + kStatusQueue);
  } else {
    p_.winners = take_scratch(bands_.pixels());
    Features visibility = run_->features;
    visibility.format = ColorFormat::Rgba8;
    launch(Kernel::Tile, visibility, {}, 0, p_.status + kStatusQueue);
    record_shading();
  }

  // Long masks are nearly empty, and short ones are not worth a dispatch.
  constexpr std::uint32_t kShortMask = 1024;
  if (p_.count > kShortMask) return launch(Kernel::Wipe, {}, {}, divide_up(tiles_, kGeometryLanes));
  schedule_.commands.emplace_back(ZeroScratch{p_.masks, tiles_ * mask_words_for(p_.count)});
}

std::optional<std::uint32_t> ChunkRecorder::only_material() const {
  return run_->materials.empty() ? std::nullopt : std::optional(run_->materials.front());
}

void ChunkRecorder::record_racing() {
  const std::optional<std::uint32_t> material = only_material();
  if (run_->method != Method::Nearest) p_.flags |= layout::kFlagAligned;
  const std::uint32_t per_group = run_->method == Method::Nearest ? in_.budget.span_lanes : 1;
  p_.capacity = std::min(in_.budget.most.spans, layout::kMaxGroups * per_group);
  schedule_.watches.back().queue_capacity = p_.capacity;
  p_.queue = take_scratch(p_.capacity * 4);
  launch(Kernel::Spread, {}, {}, divide_up(p_.count, kGeometryLanes));

  if (run_->method == Method::InPlace) return race(Kernel::InPlace, run_->features, material);
  if (run_->method == Method::Lists) {
    const std::uint64_t area = Box{p_.x0, p_.y0, p_.x1, p_.y1}.area();
    const std::uint64_t possible = area * p_.count * 2 + layout::kMaxClipPieces + 3;
    p_.capacity =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(in_.budget.most.fragments, possible));
    schedule_.watches.back().node_capacity = p_.capacity;
    schedule_.nodes = std::max(schedule_.nodes, p_.capacity);
    race(Kernel::Append, {.lines = run_->features.lines}, material);
    launch(Kernel::Resolve, run_->features, {}, 0, p_.status + kStatusNodes);
    if (run_->features.count != Counting::All) return;
    if (material) launch(Kernel::Tally, {}, {}, 0, p_.status + kStatusNodes);
    return zero_rows(p_.masks);
  }
  p_.masks = take_zeroed_plane();
  p_.notes = take_scratch(p_.count * 4);
  race(Kernel::Nearest, {.stencil = run_->features.stencil}, {});
  launch(Kernel::Settle, {}, {}, divide_up((p_.y1 - p_.y0) * p_.stride / 4, kGeometryLanes));
  if (!material) return;
  p_.winners = take_zeroed_plane();
  launch(Kernel::Recall, {}, {}, divide_up(p_.count, kGeometryLanes));
  launch(Kernel::Claim, {.stencil = run_->features.stencil}, {}, 0, p_.status + kStatusQueue);
  p_.flags |= layout::kFlagAllTiles;
  record_shading();
}

// Small triangles straight from their slots, then the spans of the others.
void ChunkRecorder::race(Kernel kernel, const Features& features,
                         std::optional<std::uint32_t> material) {
  p_.lanes = 0;
  launch(kernel, features, material, divide_up(p_.count, in_.budget.span_lanes));
  p_.lanes = 1;
  launch(kernel, features, material, 0, p_.status + kStatusQueue);
}

void ChunkRecorder::record_shading() {
  if (run_->materials.empty()) return;
  const auto materials = static_cast<std::uint32_t>(run_->materials.size());
  p_.capacity = tiles_ * (in_.budget.tile_width * in_.budget.tile_height / in_.budget.cell_pixels);
  p_.pool = take_scratch(p_.capacity * materials);
  const bool all_tiles = (p_.flags & layout::kFlagAllTiles) != 0;
  launch(Kernel::Classify, {}, {}, tiles_,
         all_tiles ? std::nullopt : std::optional(p_.status + kStatusQueue));
  for (p_.material = 0; p_.material < materials; ++p_.material) {
    const std::uint32_t material = run_->materials[p_.material];
    const Features features{
        .format = run_->features.format,
        .one_draw = run_->features.one_draw,
        .by_pixel = run_->has_tiny_triangles() && !in_.plan.materials[material].needs_derivatives(),
        .lines = run_->features.lines};
    launch(Kernel::Shade, features, material, 0,
           p_.status + layout::kStatusWords + p_.material * layout::kQueueWords);
  }
}

std::uint32_t ChunkRecorder::take_scratch(std::uint32_t words) {
  const std::uint32_t first = next_word_;
  next_word_ += divide_up(words, 4) * 4;
  schedule_.scratch_words = std::max(schedule_.scratch_words, next_word_);
  return first;
}

std::uint32_t ChunkRecorder::take_zeroed_plane() {
  const std::uint32_t plane = take_scratch(bands_.pixels());
  zero_rows(plane);
  return plane;
}

// Only the rows of the chunk's tiles are zeroed.
void ChunkRecorder::zero_rows(std::uint32_t plane) {
  const std::uint32_t height = in_.budget.tile_height;
  const std::uint32_t first_row = p_.y0 / height * height;
  const std::uint32_t rows = divide_up(p_.y1, height) * height - first_row;
  schedule_.commands.emplace_back(
      ZeroScratch{plane + (first_row - p_.band_y) * p_.stride, rows * p_.stride});
}

void ChunkRecorder::launch(Kernel kernel, const Features& features,
                           std::optional<std::uint32_t> material, std::uint32_t groups,
                           std::optional<std::uint32_t> queue) {
  const Program* program = material ? in_.plan.materials[*material].program : nullptr;
  schedule_.commands.emplace_back(Launch{
      {kernel, program, features}, p_, groups, queue, material, target_, p_.band_y / bands_.rows});
}

}  // namespace impasto::pipeline
