// Reads a scene's cameras.
#pragma once

#include "scene_context.h"

namespace impasto {

/// The place in `Scene::cameras` of each object whose camera draws.
using CameraIndices = std::map<const GameObject*, std::size_t>;

/// Sets the scene's cameras in Unity's order, or only the one called `chosen`. If none draws to the
/// screen, the automatic camera does. Throws `Error` if no camera has that name.
CameraIndices read_cameras(const SceneContext& context, const std::optional<std::string>& chosen);

}  // namespace impasto
