// Turns a scene's objects into draw items, each by its kind of renderer.
#pragma once

#include "draw_item.h"

namespace impasto {

const RendererKind& renderer_of(const Object& object);

/// Every object's items, in view or not, in the order of the objects. They point into `scene`.
/// Throws `Error` if an item lacks its mesh or its material.
std::vector<DrawItem> collect_draw_items(const Scene& scene, const Camera& camera);

}  // namespace impasto
