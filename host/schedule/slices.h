// A slice is the part of one draw that lies in one batch. This sizes slices, and records the
// stages that take a batch's slices from their meshes to their records.
#pragma once

#include "schedule.h"

namespace impasto::pipeline {

struct Slice {
  std::uint32_t draw = 0;
  Range slots;  ///< Of the draw's.
  Sources sources;
  std::uint32_t lowest_index = 0, vertices = 0;
  bool unindexed = false;  ///< Each corner is shaded apart, since its indices are too scattered.
  std::uint64_t rows = 0;  ///< That its stages write among the vertices.
  std::uint32_t granules = 0;  ///< No stage needs more.
  /// False when it depends on just one patch and one invocation, and so cannot take fewer rows.
  bool divisible = true;
};

Slice make_slice(const RunPlan& plan, std::uint32_t draw, Range slots);

/// `count_primitives` asks for the counts of primitives.
void record_slices(const ScheduleInputs& inputs, std::span<const Slice> slices,
                   bool count_primitives, Schedule& schedule);

}  // namespace impasto::pipeline
