// The sky, which is drawn between the opaque objects and the transparent ones.
#pragma once

#include "camera_textures.h"

namespace impasto {

/// Marks the camera textures that the sky's shader reads.
void add_skybox_needs(Technique& sky, CameraTextureNeeds& needs);

/// Appends the sky's draws. `lit` has the main light's variables.
void append_skybox(const PlanContext& context, Technique& sky, const DrawSettings& lit);

}  // namespace impasto
