// Names what only a running game could know: scripts, animation, and baked data.
#pragma once

#include "scene_context.h"

namespace impasto {

/// Adds them to `Scene::approximate`. `file` is the scene's own.
void name_unknowns(const SceneContext& context, const SerializedFile& file);

}  // namespace impasto
