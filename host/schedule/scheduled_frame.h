// A frame with its plan and its schedule, which are made anew when drawing the frame shows that
// some work does not fit.
#pragma once

#include "schedule.h"

namespace impasto::pipeline {

class ScheduledFrame {
 public:
  /// Until the hull stage has run, every patch is taken to have `patch_size`, where 0 means culled.
  /// Throws `Error`.
  ScheduledFrame(const Frame& frame, RenderOptions options, const Tuning& tuning,
                 std::uint32_t patch_size = 0);
  ScheduledFrame(const ScheduledFrame&) = delete;  // Its parts point into one another.
  ScheduledFrame& operator=(const ScheduledFrame&) = delete;

  const Frame& frame() const { return frame_; }  ///< As `as_drawn` gives it.
  const Budget& budget() const { return budget_; }
  const RunPlan& plan() const { return plan_; }
  const MeshPool& meshes() const { return meshes_; }
  const Schedule& schedule() const { return schedule_; }

  // These take the status words that a run of the schedule left.

  /// Whether every patch had the size planned for it. If not, the kernels skipped some patches, and
  /// the picture is not the real frame.
  bool patches_were_as_planned(std::span<const std::uint32_t> status) const;
  /// Each returns true if it made a new schedule, which must then be run. Throws `Error`.
  bool adopt_patch_sizes(std::span<const std::uint32_t> status);
  bool split_what_overflowed(std::span<const std::uint32_t> status);

 private:
  std::span<const std::uint32_t> patch_sizes_in(std::span<const std::uint32_t> status) const;
  void reschedule();

  const Frame frame_;
  const RenderOptions options_;
  const Budget budget_;
  std::vector<std::uint32_t> patch_sizes_;
  RunPlan plan_;
  const MeshPool meshes_;
  Splits splits_;
  Schedule schedule_;
};

}  // namespace impasto::pipeline
