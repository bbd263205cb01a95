#include "chunks.h"

#include <algorithm>

namespace impasto::pipeline {

using layout::kStatusNodes;
using layout::kStatusQueue;

// Sets aside the start of scratch for the largest list heads and tile masks that any run needs.
ChunkRecorder::ChunkRecorder(const ScheduleInputs& inputs, Schedule& schedule)
    : in_(inputs), schedule_(schedule) {
  for (const Run& run : in_.plan.runs) {
    const Target& target = in_.frame.targets[in_.plan.draws[run.first_draw].draw->target];
    const Bands bands = in_.budget.bands_of(target);
    if (run.method == Method::Lists) head_words_ = std::max(head_words_, bands.pixels());
    if (!run.bins()) continue;
    const std::uint64_t words = in_.budget.most_mask_words(bands, run.triangles);
    schedule_.zero_words = std::max(schedule_.zero_words, divide_up(words, 4) * 4);
  }
  if (head_words_ > 0) schedule_.commands.emplace_back(ZeroScratch{0, head_words_});
  schedule_.zero_words += head_words_;
  schedule_.scratch_words = schedule_.zero_words;
}

template <typename Arguments>
void ChunkRecorder::launch_on_triangles(KernelTaking<std::type_identity_t<Arguments>> kernel,
                                        Arguments arguments, const Features& features,
                                        std::optional<std::uint32_t> material) {
  const bool loops = run_->method == Method::Nearest;
  launch(kernel, arguments, loops ? over_slots() : LaunchSize{chunk_.slots}, features, material);
  arguments.from_spans = 1;
  launch(kernel, arguments, queued(kStatusQueue), features, material);
}

std::uint32_t ChunkRecorder::most_slots(const Box& box) const {
  const bool is_one_mask = run_->method == Method::Ordered || run_->method == Method::Cover ||
                           (run_->bins() && samples() > 1);
  return is_one_mask ? binned_slots(box) : layout::kMaxGroups * in_.budget.span_lanes;
}

std::uint32_t ChunkRecorder::binned_slots(const Box& box) const {
  const std::uint32_t binned = in_.budget.binned_slots(in_.budget.tiles_over(box));
  // Binning sees the depth that earlier slots left, so fewer at a time reject more. A mixed run
  // bins too few of its slots to gain by that.
  constexpr std::uint32_t kSlotsBetweenDepths = 16384;
  return rejects_by_depth() && in_.budget.tuning.software && run_->features.writes_depth_stencil &&
                 run_->method != Method::Mixed
             ? std::min(binned, kSlotsBetweenDepths)
             : binned;
}

bool ChunkRecorder::rejects_by_depth() const {
  return run_->rejects_by_depth && run_->method != Method::Cover && !run_->features.skips_depth &&
         !in_.budget.tuning.quick;
}

void ChunkRecorder::record(const SlotRange& range) {
  const PlannedDraw& draw = in_.plan.draws[range.draw];
  run_ = &in_.plan.runs[draw.run];
  target_ = draw.draw->target;
  bands_ = in_.budget.bands_of(in_.frame.targets[target_]);
  for (std::uint32_t band = 0; band < bands_.count; ++band) {
    Box box = run_->box.intersection(confinement_.value_or(run_->box));
    box.y0 = std::max(box.y0, band * bands_.rows);
    box.y1 = std::min(box.y1, (band + 1) * bands_.rows);
    if (box.empty()) continue;
    const std::uint32_t most = most_slots(box);
    for (std::uint32_t done = 0; done < range.slots;) {
      const std::uint64_t start = range.first_triangle + done;
      std::uint64_t count = std::min(range.slots - done, most);
      if (const auto cut = in_.splits.chunks.upper_bound(start); cut != in_.splits.chunks.end()) {
        count = std::min(count, *cut - start);
      }
      const auto halvings = in_.splits.screen_halvings.find(start);
      record_halves({range.draw, start, range.first_slot + done, static_cast<std::uint32_t>(count)},
                    box, halvings == in_.splits.screen_halvings.end() ? 0 : halvings->second);
      done += count;
    }
  }
}

void ChunkRecorder::record_halves(const SlotRange& range, const Box& box, int halvings) {
  if (halvings == 0 || box.quads() == 1) return record_chunk(range, box);
  for (const Box& half : box.halves()) record_halves(range, half, halvings - 1);
}

void ChunkRecorder::open_chunk(const SlotRange& range, const Box& box, std::size_t queues) {
  // One quad of one triangle cannot be split further, so its work is given no bound.
  work_ = {.status = schedule_.add_status(queues),
           .most_work = range.slots > 1 || box.quads() > 1 ? in_.budget.most_work : 0,
           .divisible = range.slots > 1 ? 1U : 0U};
  chunk_ = {.first_slot = range.first_slot,
            .slots = range.slots,
            .x0 = box.x0,
            .y0 = box.y0,
            .x1 = box.x1,
            .y1 = box.y1,
            .band_y = box.y0 / bands_.rows * bands_.rows,
            .stride = bands_.stride,
            .band_pixels = bands_.pixels(),
            .draw = range.draw,
            .first_wins = run_->first_wins ? 1U : 0U,
            .far_wins = run_->far_wins ? 1U : 0U,
            .batch_start = static_cast<std::uint32_t>(range.first_triangle - range.first_slot)};
  tiles_ = in_.budget.tiles_over(box);
  schedule_.overflow_checks.push_back({.first_triangle = range.first_triangle,
                                       .triangles = range.slots,
                                       .draw = range.draw,
                                       .status = work_.status,
                                       .queue_capacity = in_.budget.most.spans,
                                       .node_capacity = in_.budget.most.fragments,
                                       .quads = box.quads()});
}

void ChunkRecorder::record_chunk(const SlotRange& range, const Box& box) {
  open_chunk(range, box, run_->materials.size());
  next_word_ = schedule_.zero_words;
  switch (run_->method) {
    case Method::Deferred:
      range.slots > binned_slots(box) ? record_in_parts(range, box) : record_tiled();
      break;
    case Method::Cover:
    case Method::Ordered: record_tiled(); break;
    case Method::Mixed: record_in_parts(range, box); break;
    case Method::Nearest: record_nearest(record_spans()); break;
    case Method::InPlace: record_in_place(record_spans()); break;
    case Method::Lists: record_lists(record_spans()); break;
  }
  if (run_->replaces_color) schedule_.hiding_commands = schedule_.commands.size();
}

std::optional<std::uint32_t> ChunkRecorder::only_material() const {
  return run_->materials.empty() ? std::nullopt : std::optional(run_->materials.front());
}

// Queues the spans of the chunk's large triangles. A span of quads takes a whole work group and any
// other span one invocation, which decides how many spans one dispatch can take.
layout::SpanQueue ChunkRecorder::record_spans() {
  const bool of_quads = run_->method != Method::Nearest;
  const std::uint32_t per_group = of_quads ? 1 : in_.budget.span_lanes;
  const std::uint32_t capacity = std::min(in_.budget.most.spans, layout::kMaxGroups * per_group);
  schedule_.overflow_checks.back().queue_capacity = capacity;
  const layout::SpanQueue spans{take_scratch(capacity * 4), capacity, of_quads ? 1U : 0U};
  // `nearest` queues its own, as it meets them.
  if (of_quads)
    launch("make_spans", layout::MakeSpansArguments{chunk_, spans}, over_slots(), one_or_several());
  return spans;
}

void ChunkRecorder::record_nearest(const layout::SpanQueue& spans) {
  const layout::NearestArguments nearest{.chunk = chunk_,
                                         .spans = spans,
                                         .depth_keys = take_zeroed_plane(),
                                         .notes = take_scratch(chunk_.slots * 4)};
  launch_on_triangles("nearest", nearest, nearest_features());
  record_claims(nearest, run_->materials.empty() ? 0 : take_zeroed_plane());
}

Features ChunkRecorder::nearest_features() const {
  return {.stencil = run_->features.stencil,
          .lines = run_->parallelograms,
          .mixed = run_->method == Method::Mixed};
}

void ChunkRecorder::record_claims(const layout::NearestArguments& nearest, std::uint32_t winners) {
  const bool mixed = run_->method == Method::Mixed;
  launch("depth_test", layout::DepthTestArguments{chunk_, nearest.depth_keys, winners},
         over_items((chunk_.y1 - chunk_.y0) * chunk_.stride / 4, in_.budget.tuning),
         {.mixed = mixed});
  if (run_->materials.empty()) return;  // The run writes depth alone.
  launch("claim_small",
         layout::ClaimSmallArguments{chunk_, nearest.depth_keys, nearest.notes, winners},
         over_slots());
  if (!mixed) {
    launch("claim", layout::ClaimArguments{chunk_, nearest.spans, nearest.depth_keys, winners},
           queued(kStatusQueue), nearest_features());
  }
  const layout::CellQueues cells = take_cell_queues();
  record_classify(winners, cells, {});
  record_shading(winners, cells);
}

void ChunkRecorder::record_in_place(const layout::SpanQueue& spans) {
  launch_on_triangles("in_place", layout::InPlaceArguments{chunk_, spans}, run_->features,
                      only_material());
}

void ChunkRecorder::record_lists(const layout::SpanQueue& spans) {
  const std::uint64_t area = Box{chunk_.x0, chunk_.y0, chunk_.x1, chunk_.y1}.area();
  const std::uint64_t possible =
      area * chunk_.slots * std::max(samples(), 2) + layout::kMaxClipPieces + 3;
  // Larger nodes share the same memory. One quad of one triangle must still fit.
  const std::uint32_t rows = samples() > 1 ? layout::kMultisampleNodeRows : layout::kNodeRows;
  const std::uint32_t room = std::max(in_.budget.most.fragments * layout::kNodeRows / rows,
                                      4 * (layout::kMaxClipPieces + 3));
  const layout::PixelLists lists{
      .heads = 0, .capacity = static_cast<std::uint32_t>(std::min<std::uint64_t>(room, possible))};
  schedule_.overflow_checks.back().node_capacity = lists.capacity;
  schedule_.nodes =
      std::max(schedule_.nodes, divide_up(std::uint64_t{lists.capacity} * rows, layout::kNodeRows));

  launch_on_triangles("append",
                      layout::AppendArguments{.chunk = chunk_, .spans = spans, .lists = lists},
                      {.lines = run_->features.lines,
                       .samples = samples(),
                       .alpha_to_coverage = run_->features.alpha_to_coverage},
                      only_material());
  using Resolve = KernelTaking<layout::ListArguments>;
  Features merging = run_->features;
  merging.alpha_to_coverage = false;  // The nodes have its effect.
  launch(samples() > 1 ? Resolve("resolve_samples") : Resolve("resolve"),
         layout::ListArguments{chunk_, lists}, queued(kStatusNodes), merging);
  // With all counters, `resolve` leaves the lists for `count_quads`, so they are emptied here.
  if (run_->features.count != Counting::All) return;
  if (only_material())
    launch("count_quads", layout::ListArguments{chunk_, lists}, queued(kStatusNodes),
           one_or_several());
  zero_rows(lists.heads);
}

layout::CellQueues ChunkRecorder::take_cell_queues() {
  const std::uint32_t in_tile =
      shades_blocks() ? in_.budget.tile_width * in_.budget.tile_height / layout::kBlockPixels
                      : kernel_table::cells_in_tile(in_.budget.tuning.shapes);
  return {take_scratch(tiles_ * in_tile * run_->materials.size()), tiles_ * in_tile};
}

void ChunkRecorder::record_classify(std::uint32_t winners, const layout::CellQueues& cells,
                                    std::optional<std::uint32_t> touched_tiles) {
  if (run_->materials.empty()) return;
  using Classify = KernelTaking<layout::ClassifyArguments>;
  launch(shades_blocks() ? Classify("classify_blocks") : Classify("classify"),
         layout::ClassifyArguments{.chunk = chunk_,
                                   .winners = winners,
                                   .all_tiles = touched_tiles ? 0U : 1U,
                                   .touched_tiles = touched_tiles.value_or(0),
                                   .cells = cells},
         touched_tiles ? queued(kStatusQueue) : LaunchSize{cells.capacity}, {.samples = samples()});
}

void ChunkRecorder::record_shading(std::uint32_t winners, const layout::CellQueues& cells) {
  for (std::uint32_t place = 0; place < run_->materials.size(); ++place) {
    const std::uint32_t material = run_->materials[place];
    const Features features{
        .format = run_->features.format,
        .one_draw = run_->features.one_draw,
        .by_pixel = run_->has_tiny_triangles() && !in_.plan.materials[material].needs_derivatives(),
        .lines = run_->features.lines,
        .samples = samples()};
    using Shade = KernelTaking<layout::ShadeArguments>;
    launch(samples() > 1     ? Shade("shade_samples")
           : shades_blocks() ? Shade("shade_blocks")
                             : Shade("shade"),
           layout::ShadeArguments{chunk_, winners, place, cells.first + place * cells.capacity},
           queued(layout::kStatusWords + place * layout::kQueueWords), features, material);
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

// Zeroes a scratch plane, of one word for each pixel of the band, in the rows of the chunk's tiles.
void ChunkRecorder::zero_rows(std::uint32_t plane) {
  const std::uint32_t height = in_.budget.tile_height;
  const std::uint32_t first_row = chunk_.y0 / height * height;
  const std::uint32_t rows = divide_up(chunk_.y1, height) * height - first_row;
  schedule_.commands.emplace_back(
      ZeroScratch{plane + (first_row - chunk_.band_y) * chunk_.stride, rows * chunk_.stride});
}

}  // namespace impasto::pipeline
