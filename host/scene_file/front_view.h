// Which side the automatic camera sees a scene of models from.
#pragma once

#include "impasto/scene.h"

namespace impasto {

/// Turns the automatic camera to the side that `front` points to, unless the objects are one-sided
/// and show next to nothing from there. With `turn_lights`, the lights go round with it.
void face_camera(Scene& scene, const glm::vec3& front, bool turn_lights);

}  // namespace impasto
