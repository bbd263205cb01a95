#pragma once

#include "frame_builder.h"

namespace impasto {

/// Draws the scene's skybox, which it must have. `lit` has the main light.
void plan_skybox(FrameBuilder& builder, const Scene& scene, const Camera& camera, const Scope& lit);

}  // namespace impasto
