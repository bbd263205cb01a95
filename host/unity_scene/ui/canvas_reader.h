// Accounts for each graphic of a scene's canvases: its order, its masks, and its draw call.
#pragma once

#include "root_canvases.h"

namespace impasto {

/// Adds an object for each enabled graphic. The rectangles must have been laid out.
void read_graphics(const SceneContext& context, const RootCanvases& canvases);

}  // namespace impasto
