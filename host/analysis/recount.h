// How an analysis counts a frame that it has edited.
#pragma once

#include "impasto/renderer.h"

namespace impasto {

/// The edited frame's capture, with at least the basic counters. `drawn` is the capture of the
/// frame before the edit, with all counters.
Capture recount(Renderer& renderer, const Frame& edited, const Capture& drawn);

}  // namespace impasto
