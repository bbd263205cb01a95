#include "scheduled_frame.h"

#include <algorithm>

#include "assembly.h"
#include "overflow.h"

namespace impasto::pipeline {

ScheduledFrame::ScheduledFrame(const Frame& frame, RenderOptions options, const Tuning& tuning,
                               std::uint32_t patch_size)
    : frame_(as_drawn(frame)),
      options_(std::move(options)),
      budget_(options_.capacities, tuning),
      patch_sizes_(count_patches(frame_), patch_size),
      plan_(plan_runs(frame_, options_, patch_sizes_, budget_.tuning)),
      meshes_(plan_) {
  reschedule();
}

void ScheduledFrame::reschedule() {
  schedule_ = make_schedule({frame_, plan_, meshes_, budget_, splits_});
}

std::span<const std::uint32_t> ScheduledFrame::patch_sizes_in(
    std::span<const std::uint32_t> status) const {
  return status.subspan(schedule_.patch_sizes, plan_.patches);
}

bool ScheduledFrame::patches_were_as_planned(std::span<const std::uint32_t> status) const {
  return std::ranges::equal(patch_sizes_in(status), patch_sizes_);
}

bool ScheduledFrame::adopt_patch_sizes(std::span<const std::uint32_t> status) {
  if (patches_were_as_planned(status)) return false;
  std::ranges::copy(patch_sizes_in(status), patch_sizes_.begin());
  plan_ = plan_runs(frame_, options_, patch_sizes_, budget_.tuning);
  splits_ = {};  // They were at slots that have now moved.
  reschedule();
  return true;
}

bool ScheduledFrame::split_what_overflowed(std::span<const std::uint32_t> status) {
  if (!learn_splits(schedule_, plan_, status, splits_)) return false;
  reschedule();
  return true;
}

}  // namespace impasto::pipeline
