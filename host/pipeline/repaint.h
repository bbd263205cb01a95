// Runs repaint.comp over what the sorter chose.
#pragma once

#include "sorter.h"
#include "surface.h"

namespace impasto::pipeline {

/// The kernel, the tables and the log must be bound. It changes the bound band, the parameters
/// and the view of the meshes.
void repaint(const Repaints& repaints, const Surface& surface);

}  // namespace impasto::pipeline
