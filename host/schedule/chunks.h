// Records the dispatches that merge a run. A chunk is some of its slots over some of its pixels.
#pragma once

#include "schedule.h"

namespace impasto::pipeline {

/// Consecutive slots of one batch that belong to one run.
struct Stretch {
  std::uint32_t draw = 0;  ///< The first.
  std::uint64_t first_triangle = 0;
  std::uint32_t first_slot = 0, slots = 0;
};

class ChunkRecorder {
 public:
  ChunkRecorder(const ScheduleInputs& inputs, Schedule& schedule);

  void record(const Stretch& stretch);
  /// What follows merges only these pixels; all of them, if there is no box.
  void confine(const std::optional<Box>& box) { confinement_ = box; }

 private:
  void record_halves(const Stretch& stretch, const Box& box, int halvings);
  void record_chunk(const Stretch& stretch, const Box& box);
  void record_tiled();
  void record_racing();
  void record_shading();
  void race(Kernel kernel, const Features& features, std::optional<std::uint32_t> material);

  std::uint32_t take_scratch(std::uint32_t words);
  std::uint32_t take_zeroed_plane();
  void zero_rows(std::uint32_t plane);
  std::optional<std::uint32_t> only_material() const;
  void launch(Kernel kernel, const Features& features, std::optional<std::uint32_t> material,
              std::uint32_t groups, std::optional<std::uint32_t> queue = {});

  const ScheduleInputs& in_;
  Schedule& schedule_;
  std::uint32_t head_words_ = 0;
  std::optional<Box> confinement_;

  // The chunk being recorded.
  const Run* run_ = nullptr;
  std::uint32_t target_ = 0;
  Bands bands_;
  layout::Dispatch p_{};
  std::uint32_t tiles_ = 0, next_word_ = 0;
};

}  // namespace impasto::pipeline
