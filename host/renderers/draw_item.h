// The interface of a renderer, in Unity's sense: the component that turns an object into meshes to
// draw, each with one material. It is unrelated to the `Renderer` that runs frames.
#pragma once

#include "geometry.h"
#include "impasto/scene.h"

namespace impasto {

/// One mesh with one material, at its place in the world. It knows no pass and no light: a render
/// pipeline may make several draws of it, or none.
struct DrawItem {
  std::shared_ptr<const Mesh> mesh;
  std::size_t material = 0;  ///< In `Scene::materials`.
  glm::mat4 transform{1};    ///< From the mesh's space to the world.

  // `collect_draw_items` fills in the rest.
  const Object* object = nullptr;
  std::uint32_t instance = 0;  ///< The object's place in `Scene::objects`.
  Bounds bounds;               ///< Of the whole object, in the world; for culling and sorting.
};

/// A kind of renderer component, such as a MeshRenderer. Each has a file of its own, and a line in
/// the table in renderers.cpp.
struct RendererKind {
  const char* component;  ///< Unity's name for it, which reports repeat.
  bool (*accepts)(const Object& object);
  /// Appends the object's items, as the camera sees it at the scene's time. An automatic camera is
  /// placed by the bounds of all items, so this is first called with a camera that has only its
  /// final direction.
  void (*add_items)(const Object& object, const Scene& scene, const Camera& camera,
                    std::vector<DrawItem>& items);
};

}  // namespace impasto
