// Reads the colliders that particles may hit.
#pragma once

#include "colliders.h"
#include "scene_context.h"

namespace impasto {

/// The box, sphere, capsule and mesh colliders on the layers of the mask, as triangles.
std::shared_ptr<const Colliders> read_scene_colliders(const SceneContext& context,
                                                      std::uint32_t mask);

}  // namespace impasto
