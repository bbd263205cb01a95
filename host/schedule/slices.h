// A slice is the part of one draw that lies in one batch. This sizes slices, and records the
// stages that take a batch's slices from their meshes to their records.
#pragma once

#include "schedule.h"

namespace impasto::pipeline {

struct Slice {
  std::uint32_t draw = 0;
  Range slots;  ///< Counting from the draw's first.
  Sources sources;
  std::uint32_t lowest_index = 0, vertices = 0;  ///< The vertices to shade.
  bool unindexed = false;  ///< Each corner is shaded apart, since its indices are too scattered.
  std::uint64_t rows = 0;  ///< The rows that its stages write in the vertex buffer.
  std::uint32_t granules = 0;  ///< The most that any one stage needs for it.
  /// False when it depends on just one patch and one invocation, and so cannot take fewer rows.
  bool divisible = true;
  Range instances{0, 1};  ///< `sources` and `vertices` are those of each.
};

/// The slice of an instanced draw may end sooner than asked, where an instance does.
Slice make_slice(const RunPlan& plan, std::uint32_t draw, Range slots);

/// Appends the geometry kernels of one batch, from vertex shading to clipping. With
/// `repeated`, the slices were recorded before, so they add to no count again.
void record_slices(const ScheduleInputs& inputs, std::span<const Slice> slices, bool repeated,
                   Schedule& schedule);

}  // namespace impasto::pipeline
