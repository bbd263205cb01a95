// The sky, which is drawn between the opaque objects and the transparent ones.
#pragma once

#include "camera_textures.h"

namespace impasto {

void add_skybox_needs(Technique& sky, CameraTextureNeeds& needs);

/// `lit` has the main light.
void append_skybox(const PlanContext& context, Technique& sky, const DrawSettings& lit);

}  // namespace impasto
