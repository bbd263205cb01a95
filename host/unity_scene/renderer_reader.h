// Accounts for each renderer of a scene: it becomes an object, or is left out with its cause.
#pragma once

#include "scene_context.h"

namespace impasto {

/// With `all_particles_play`, a system plays although it would not on awake.
void read_renderers(const SceneContext& context, bool all_particles_play, const Progress& progress);

}  // namespace impasto
