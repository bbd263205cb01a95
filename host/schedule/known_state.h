// Specialises the tile kernel to the parts of the render state that its runs never vary.
#pragma once

#include "runs.h"

namespace impasto::pipeline {

/// Sets `Features::known_state` for the plan's large tiled runs. Runs that shared a kernel still
/// do, so the frame has at most one more for each that it had.
void compile_state_in(RunPlan& plan);

}  // namespace impasto::pipeline
