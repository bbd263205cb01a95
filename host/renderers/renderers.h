// Turns a scene's objects into draw items, each by its kind of renderer.
#pragma once

#include "draw_item.h"

namespace impasto {

const RendererKind& renderer_of(const Object& object);

/// Why objects could not make their items, by their places in `Scene::objects`.
using ObjectFailures = std::map<std::size_t, std::string>;

/// The items of every object on the camera's layers and at its level of detail, in view or not, in
/// the order of the objects. They point into `scene`. Throws `Error` if an item lacks its mesh or
/// its material.
std::vector<DrawItem> collect_draw_items(const Scene& scene, const Viewpoint& viewpoint,
                                         ObjectFailures* failures = nullptr);

}  // namespace impasto
