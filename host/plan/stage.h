// The scene's submeshes, placed and in the order that the camera draws them. Those out of its
// view are kept, since they may cast shadows into it.
#pragma once

#include <functional>

#include "culling.h"
#include "technique.h"

namespace impasto {

struct Item {
  const Object* object = nullptr;
  Technique* technique = nullptr;
  std::shared_ptr<const Mesh> mesh;
  glm::mat4 transform{1};
  Bounds bounds;               ///< Of the whole object, in the world.
  std::uint32_t instance = 0;  ///< The object's place in the scene.
  bool visible = true;         ///< Its bounds are in the camera's view.

  bool opaque() const { return technique->queue() <= kLastOpaqueQueue; }
};

struct Staging {
  Camera camera;  ///< Placed, if the scene's is automatic.
  std::vector<Item> items;
  Volume in_view;
};

Staging stage_scene(const Scene& scene,
                    const std::function<Technique&(std::size_t material)>& technique_of);

}  // namespace impasto
