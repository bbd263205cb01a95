// Records the dispatches that merge a run. A chunk is some of its slots over some of its pixels.
#pragma once

#include "schedule.h"

namespace impasto::pipeline {

/// Consecutive slots of one batch that belong to one run.
struct SlotRange {
  std::uint32_t draw = 0;  ///< The first.
  std::uint64_t first_triangle = 0;
  std::uint32_t first_slot = 0, slots = 0;
};

class ChunkRecorder {
 public:
  ChunkRecorder(const ScheduleInputs& inputs, Schedule& schedule);

  void record(const SlotRange& range);
  /// What follows merges only these pixels; all of them, if there is no box.
  void confine(const std::optional<Box>& box) { confinement_ = box; }

 private:
  void record_halves(const SlotRange& range, const Box& box, int halvings);
  void record_chunk(const SlotRange& range, const Box& box);
  void record_tiled(const SlotRange& range);
  layout::SpanQueue record_spans();
  void record_nearest(const layout::SpanQueue& spans);
  void record_in_place(const layout::SpanQueue& spans);
  void record_lists(const layout::SpanQueue& spans);
  /// Without a queue of touched tiles, every tile of the chunk is read.
  void record_shading(std::uint32_t winners, std::optional<std::uint32_t> touched_tiles);

  /// Each returns an offset in the scratch buffer, which is this chunk's until the next one starts.
  std::uint32_t take_scratch(std::uint32_t words);
  std::uint32_t take_zeroed_plane();
  void zero_rows(std::uint32_t plane);

  std::optional<std::uint32_t> only_material() const;
  /// The size that an earlier kernel of this chunk left in one of its status block's queues.
  LaunchSize queued(std::uint32_t queue) const { return from_queue(work_.status + queue); }

  /// With a material, the kernel runs its fragment stage.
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
  std::uint32_t head_words_ =
      0;  ///< Scratch opens with the heads of lists, and then the tile masks.
  std::optional<Box> confinement_;

  // The chunk being recorded.
  const Run* run_ = nullptr;
  std::uint32_t target_ = 0;
  Bands bands_;
  layout::Work work_{};
  layout::Chunk chunk_{};
  std::uint32_t tiles_ = 0, next_word_ = 0;
};

}  // namespace impasto::pipeline
