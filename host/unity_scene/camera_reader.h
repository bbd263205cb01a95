// Reads a scene's cameras.
#pragma once

#include "scene_context.h"

namespace impasto {

/// Sets the scene's cameras in Unity's order, or only the one called `chosen`. If none draws to the
/// screen, the automatic camera does. Throws `Error` if no camera has that name.
void read_cameras(const SceneContext& context, const std::optional<std::string>& chosen);

}  // namespace impasto
