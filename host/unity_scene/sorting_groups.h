// Sorting groups: the renderers below one are sorted among themselves, and then drawn as one.
#pragma once

#include "scene_context.h"

namespace impasto {

/// Sets the groups and ranks of the scene's last objects. `owners` has the GameObject of each.
void apply_sorting_groups(const SceneContext& context, std::span<const GameObject* const> owners);

}  // namespace impasto
