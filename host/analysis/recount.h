// How an analysis counts a frame that it has edited.
#pragma once

#include "impasto/renderer.h"

namespace impasto {

/// Whether `drawn` has all counters, and its kernels are the quickest way to draw a like frame.
bool reuses_kernels(const Renderer& renderer, const Frame& frame, const Capture& drawn);

/// The edited frame's capture, with at least the basic counters. `drawn` is the capture of the
/// frame before the edit, with all counters.
Capture recount(Renderer& renderer, const Frame& edited, const Capture& drawn);

}  // namespace impasto
