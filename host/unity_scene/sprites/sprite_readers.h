// Reads the renderers of 2D content. Each `read_` function fills in an object whose name, place and
// common settings are set, and throws `Error`.
#pragma once

#include "../scene_context.h"

namespace impasto {

/// Why an object that draws a traced sprite is approximate.
inline constexpr const char* kTracedSprite =
    "Unity does not save a sprite's tight mesh, so a like one is made from its alpha";

void read_sprite_renderer(const SceneContext& context, const GameObject& owner,
                          const UnityObject& renderer, Object& object);

/// The mask is drawn twice: to raise the stencil before its range, and to lower it after.
void read_sprite_mask(const SceneContext& context, const GameObject& owner, const UnityObject& mask,
                      Object& object);

void read_tilemap_renderer(const SceneContext& context, const GameObject& owner,
                           const UnityObject& renderer, Object& object);

/// The stencil test of a renderer's Mask Interaction; nothing if it has none.
std::optional<StencilState> mask_interaction_of(const UnityObject& renderer);

/// A submesh, with no mesh yet, that draws the sprite with the renderer's material.
Submesh sprite_submesh(const SceneContext& context, const UnityObject& renderer,
                       const Sprite& sprite);

}  // namespace impasto
