// Reads a scene's lights, and its render settings: the sky, ambient light and fog.
#pragma once

#include "scene_context.h"

namespace impasto {

void read_lights(const SceneContext& context, const UnityObject* sun);

/// `fields` is the scene's RenderSettings, and may be absent.
void read_render_settings(const SceneContext& context, const Field& fields);

}  // namespace impasto
