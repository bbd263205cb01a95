// The launches that blend logged fragments again, in the order that the sorter chose.
#pragma once

#include "budget.h"
#include "launch.h"
#include "sorter.h"
#include "tables.h"

namespace impasto::pipeline {

/// The variant of repaint.comp that can do every blend of the sorted draws.
KernelKey repaint_kernel(const RunPlan& plan, ColorFormat format);

struct RepaintWork {
  std::vector<Row> task_rows;  ///< For `BufferView::RepaintTasks`; see compute/merge/repaint.comp.
  std::vector<Launch> launches;
};

/// `bands` are those of the frame's output.
RepaintWork plan_repaint(const Repaints& repaints, const Frame& frame, const RunPlan& plan,
                         const Bands& bands);

}  // namespace impasto::pipeline
