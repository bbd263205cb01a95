// Reads the renderers that draw a mesh or a line. Each function fills in an object whose name,
// place and common settings are set, and throws `Error`.
#pragma once

#include "scene_context.h"

namespace impasto {

void read_mesh_renderer(const SceneContext& context, const GameObject& owner,
                        const UnityObject& renderer, Object& object);

/// The mesh is posed once, by its bones' saved transforms and its saved blend shape weights.
void read_skinned_renderer(const SceneContext& context, const GameObject& owner,
                           const UnityObject& renderer, Object& object);

void read_line_renderer(const SceneContext& context, const GameObject& owner,
                        const UnityObject& renderer, Object& object);

}  // namespace impasto
