#include "overflow.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"

namespace impasto::pipeline {
namespace {

// How many parts a batch or chunk should be split into; 1 if it fitted. A queue that overflowed
// says how much it needed, and a quarter is added since the parts will be uneven. Work that was
// stopped gives no such measure.
std::uint32_t parts_needed(const OverflowCheck& check, std::span<const std::uint32_t> block) {
  constexpr std::uint32_t kWithoutMeasure = 4;
  std::uint32_t parts = 1;
  for (const auto& [queue, capacity] : {std::pair{layout::kStatusQueue, check.queue_capacity},
                                        {layout::kStatusNodes, check.node_capacity}}) {
    const std::uint64_t asked = block[queue + layout::kQueueCount];
    if (asked > capacity) parts = std::max(parts, divide_up(asked + asked / 4, capacity));
  }
  return parts == 1 && block[layout::kStatusUnfinished] != 0 ? kWithoutMeasure : parts;
}

void cut_box(const Box& box, std::uint64_t parts, std::vector<Box>& boxes) {
  if (parts <= 1 || box.quads() == 1) return boxes.push_back(box);
  for (const Box& half : box.halves()) cut_box(half, (parts + 1) / 2, boxes);
}

// Splits each box of pixels whose fragments overflowed the log, and returns whether any did. A log
// has two status words: the number of fragments, which may wrap, and a flag for overflow.
bool learn_log_boxes(const Schedule& schedule, std::span<const std::uint32_t> status,
                     Splits& splits) {
  const auto refuse = [&] {
    fail({},
         fmt::format("over {} fragments at one place are too many to list", schedule.log_capacity),
         "limit");
  };
  bool overflowed = false;
  splits.log_boxes.clear();
  for (const Command& command : schedule.commands) {
    const auto* reorder = std::get_if<Reorder>(&command);
    if (reorder == nullptr) continue;
    const bool fitted = status[reorder->log + 1] == 0;
    if (!fitted && reorder->box.quads() == 1) refuse();
    const std::uint32_t parts =
        divide_up(std::uint64_t{status[reorder->log]} * 2, reorder->log_capacity);
    cut_box(reorder->box, fitted ? 1 : std::max(parts, 2U), splits.log_boxes[reorder->first_draw]);
    overflowed |= !fitted;
  }
  if (!overflowed && schedule.log_capacity > 0 && status[schedule.log + 1] != 0) refuse();
  return overflowed;
}

}  // namespace

bool learn_splits(const Schedule& schedule, const RunPlan& plan,
                  std::span<const std::uint32_t> status, Splits& splits) {
  bool overflowed = learn_log_boxes(schedule, status, splits);
  std::map<std::uint64_t, int> halvings;
  for (const OverflowCheck& check : schedule.overflow_checks) {
    const std::uint64_t parts = parts_needed(check, status.subspan(check.status));
    if (parts == 1) continue;
    overflowed = true;
    // Split by triangles while there are several, and then by halving the screen.
    if (check.triangles > 1) {
      const std::uint64_t pieces = std::min<std::uint64_t>(parts, check.triangles);
      for (std::uint64_t i = 1; i < pieces; ++i) {
        (check.is_batch ? splits.batches : splits.chunks)
            .insert(check.first_triangle + check.triangles * i / pieces);
      }
    } else if (check.quads > 1) {
      int& more = halvings[check.first_triangle];
      more = std::max(more, static_cast<int>(std::bit_width(parts - 1)));
    } else {
      fail(plan.draws[check.draw].draw->program->where,
           "this driver ends the shader's loops before one pixel is done", "runaway-loop");
    }
  }
  for (const auto& [triangle, more] : halvings) splits.screen_halvings[triangle] += more;
  return overflowed;
}

}  // namespace impasto::pipeline
