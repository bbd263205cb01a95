// Reads each draw's counts and errors from the status words that executing a frame left.
#pragma once

#include "runs.h"

namespace impasto::pipeline {

std::vector<DrawResult> read_draw_results(const RunPlan& plan,
                                          std::span<const std::uint32_t> status);

/// Throws `Error` if a loop in some draw's shader passed its bound.
void check_loops(const RunPlan& plan, std::span<const std::uint32_t> status);

}  // namespace impasto::pipeline
