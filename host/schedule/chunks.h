// Records the dispatches that merge a run into its target. The work is cut into chunks, each some
// consecutive slots over a rectangle of one band, and small enough to fit the working buffers.
#pragma once

#include "schedule.h"

namespace impasto::pipeline {

/// Consecutive slots of one batch that belong to one run.
struct SlotRange {
  std::uint32_t draw = 0;            ///< The draw of the first slot.
  std::uint64_t first_triangle = 0;  ///< The first slot, counting through the whole frame.
  std::uint32_t first_slot = 0, slots = 0;
};

class ChunkRecorder {
 public:
  ChunkRecorder(const ScheduleInputs& inputs, Schedule& schedule);

  /// Appends the commands that merge these slots, in as many chunks as they need.
  void record(const SlotRange& range);
  /// Limits later calls of `record` to these pixels. No box lifts the limit.
  void confine(const std::optional<Box>& box) { confinement_ = box; }

 private:
  /// The most slots that a chunk of the run may have over these pixels.
  std::uint32_t most_slots(const Box& box) const;
  std::uint32_t binned_slots(const Box& box) const;  ///< At one time.
  bool rejects_by_depth() const;
  /// Halves the box `halvings` times over, and records a chunk for each part.
  void record_halves(const SlotRange& range, const Box& box, int halvings);
  void record_chunk(const SlotRange& range, const Box& box);
  /// Makes these slots and pixels the chunk being recorded, with a status block and its queues.
  void open_chunk(const SlotRange& range, const Box& box, std::size_t queues);

  void record_tiled();
  /// For an opaque chunk with more slots than a mask has bits, or a mixed one. Its parts are binned
  /// in turn into one visibility buffer, which is then shaded once.
  void record_in_parts(const SlotRange& range, const Box& box);
  void record_part(layout::BinArguments bin, std::uint32_t winners);
  layout::BinArguments bin_arguments(std::uint32_t touched_tiles, std::uint32_t far_depths,
                                     std::uint32_t sieve) const;
  /// Room for the sieve of so many slots, or 0 if they get none.
  std::uint32_t take_sieve(std::uint32_t slots);
  void record_tile_order(const layout::BinArguments& bin, const LaunchSize& size);
  void record_tile(const layout::BinArguments& bin, std::uint32_t winners,
                   const layout::CellQueues& cells, Features features);

  layout::SpanQueue record_spans();
  void record_nearest(const layout::SpanQueue& spans);
  Features nearest_features() const;
  /// All that follows `nearest`: the depth test, the winners and their shading.
  void record_claims(const layout::NearestArguments& nearest, std::uint32_t winners);
  void record_in_place(const layout::SpanQueue& spans);
  void record_lists(const layout::SpanQueue& spans);
  layout::CellQueues take_cell_queues();
  /// Without a queue of touched tiles, every tile of the chunk is read.
  void record_classify(std::uint32_t winners, const layout::CellQueues& cells,
                       std::optional<std::uint32_t> touched_tiles);
  /// Shades the winners, one material at a time.
  void record_shading(std::uint32_t winners, const layout::CellQueues& cells);

  /// Each returns an offset in the scratch buffer, which is this chunk's until the next one starts.
  std::uint32_t take_scratch(std::uint32_t words);
  std::uint32_t take_zeroed_plane();
  void zero_rows(std::uint32_t plane);

  int samples() const { return run_->features.samples; }
  bool shades_blocks() const { return in_.budget.tuning.shades_blocks(samples()); }
  /// For a kernel that needs to know only whether there are several samples. It is given 2 for any
  /// such number, so that they share its variant.
  Features one_or_several() const { return {.samples = samples() > 1 ? 2 : 1}; }
  /// The material of a run that does not defer its shading; nothing if the run shades nothing.
  std::optional<std::uint32_t> only_material() const;
  LaunchSize over_slots() const { return over_items(chunk_.slots, in_.budget.tuning); }
  /// An indirect size, which an earlier kernel leaves in a queue of this chunk's status block.
  LaunchSize queued(std::uint32_t queue) const { return from_queue(work_.status + queue); }

  /// Appends a dispatch for this chunk. Given a material, the kernel includes that material's
  /// fragment stage.
  template <typename Arguments>
  void launch(KernelTaking<std::type_identity_t<Arguments>> kernel, const Arguments& arguments,
              const LaunchSize& size, const Features& features = {},
              std::optional<std::uint32_t> material = {});
  /// Launches an atomic kernel twice: over the small triangles, and then over the others' spans.
  template <typename Arguments>
  void launch_on_triangles(KernelTaking<std::type_identity_t<Arguments>> kernel,
                           Arguments arguments, const Features& features,
                           std::optional<std::uint32_t> material = {});

  const ScheduleInputs& in_;
  Schedule& schedule_;
  /// Scratch opens with this many words for the heads of lists. The tile masks follow.
  std::uint32_t head_words_ = 0;
  std::optional<Box> confinement_;

  // The chunk being recorded.
  const Run* run_ = nullptr;
  std::uint32_t target_ = 0;
  Bands bands_;
  layout::Work work_{};
  layout::Chunk chunk_{};
  std::uint32_t tiles_ = 0, next_word_ = 0;
};

template <typename Arguments>
void ChunkRecorder::launch(KernelTaking<std::type_identity_t<Arguments>> kernel,
                           const Arguments& arguments, const LaunchSize& size,
                           const Features& features, std::optional<std::uint32_t> material) {
  Launch made = make_launch(kernel, arguments, size, work_);
  if (material) {
    made.key.program = in_.plan.materials[*material].program;
    made.key.textures = in_.plan.materials[*material].access;
  }
  made.key.features = features;
  made.material = material;
  made.target = target_;
  made.band = chunk_.band_y / bands_.rows;
  schedule_.commands.emplace_back(made);
}

}  // namespace impasto::pipeline
