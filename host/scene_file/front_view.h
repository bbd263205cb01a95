// Chooses whether the automatic camera sees a scene of models from the +Z side or the −Z side.
#pragma once

#include "impasto/scene.h"

namespace impasto {

/// Turns the automatic camera to the side that `front` points to, unless the objects are one-sided
/// and show next to nothing from there. With `turn_lights`, the lights' directions are mirrored in
/// Z when the camera ends up on the +Z side.
void face_camera(Scene& scene, const glm::vec3& front, bool turn_lights);

}  // namespace impasto
