// The fragments that log.glsl wrote, as the host reads them.
#pragma once

#include <span>

#include "layout.h"
#include "runs.h"

namespace impasto::pipeline {

struct LoggedFragment {
  std::uint16_t x, y;  ///< In window coordinates.
  std::uint32_t facts, depth, triangle;
  glm::vec4 source;

  std::uint32_t draw() const {
    return (facts & ((1U << layout::kLogOutcomeShift) - 1)) >> layout::kOwnerDrawShift;
  }
  std::uint32_t outcome() const { return facts >> layout::kLogOutcomeShift & 15; }
  /// True even if a test stopped it first.
  bool discards() const { return (facts & layout::kLogDiscards) != 0; }
};
static_assert(sizeof(LoggedFragment) == layout::kLogRows * sizeof(glm::uvec4));

struct LoggedStep {
  LoggedFragment fragment;
  glm::uvec4 before, after;
};
static_assert(sizeof(LoggedStep) == layout::kHistoryRows * sizeof(glm::uvec4));

std::vector<FragmentRecord> read_history(std::span<const LoggedStep> steps, const RunPlan& plan,
                                         ColorFormat format);

}  // namespace impasto::pipeline
