// The fragments that log.glsl wrote, as the host reads them.
#pragma once

#include <span>

#include "layout.h"
#include "runs.h"

namespace impasto::pipeline {

/// One entry of the log, laid out as compute/layout.h has it.
struct LoggedFragment {
  std::uint16_t x, y;  ///< In window coordinates.
  /// `facts` is the owner word, with the outcome and the discard flag. `triangle` is the slot,
  /// counting through the whole frame.
  std::uint32_t facts, depth, triangle;
  glm::vec4 source;  ///< The shader's colour, before blending.

  std::uint32_t draw() const {
    return (facts & ((1U << layout::kLogOutcomeShift) - 1)) >> layout::kOwnerDrawShift;
  }
  std::uint32_t outcome() const { return facts >> layout::kLogOutcomeShift & 15; }
  /// Whether the shader discards the fragment, even if a test stopped it first.
  bool discards() const { return (facts & layout::kLogDiscards) != 0; }
};
static_assert(sizeof(LoggedFragment) == layout::kLogRows * sizeof(glm::uvec4));

/// One entry of a pixel's history: a fragment, and the stored depth-stencil and colour around it.
struct LoggedStep {
  LoggedFragment fragment;
  glm::uvec4 before, after;
};
static_assert(sizeof(LoggedStep) == layout::kHistoryRows * sizeof(glm::uvec4));

std::vector<FragmentRecord> read_history(std::span<const LoggedStep> steps, const RunPlan& plan,
                                         ColorFormat format);

}  // namespace impasto::pipeline
