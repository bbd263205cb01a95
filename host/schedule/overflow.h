// Learns from a frame that overflowed a buffer where to split the work, so that the next try fits.
#pragma once

#include "schedule.h"

namespace impasto::pipeline {

/// Adds splits for whatever overflowed. Returns false if nothing did, so that the frame stands.
/// Throws `Error` if what overflowed cannot be split.
bool learn_splits(const Schedule& schedule, const RunPlan& plan,
                  std::span<const std::uint32_t> status, Splits& splits);

}  // namespace impasto::pipeline
