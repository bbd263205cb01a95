#pragma once

#include "impasto/scene.h"

namespace impasto {

/// The emitter's quads at that time, in world space, facing the camera, in their sort order.
Mesh particle_mesh(const Emitter& emitter, const glm::mat4& transform, float time,
                   const Camera& camera);

}  // namespace impasto
