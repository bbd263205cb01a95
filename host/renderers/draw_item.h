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
  std::size_t material = 0;             ///< In `Scene::materials`.
  glm::mat4 transform{1};               ///< From the mesh's space to the world.
  const Submesh* submesh = nullptr;     ///< Its place in the order, if it has one of its own.
  std::uint32_t batch = 0;              ///< As `DrawLabel::batch`.
  std::optional<glm::vec3> sort_point;  ///< In the world; in place of its object's.

  // `collect_draw_items` fills in the rest.
  const Object* object = nullptr;
  std::uint32_t instance = 0;  ///< The object's place in `Scene::objects`.
  Bounds bounds;               ///< Of the whole object, in the world; for culling and sorting.
};

/// The camera that items are made for.
struct Viewpoint {
  Camera camera;
  float aspect = 1;
  std::uint32_t culling_mask = ~0U;
  /// False while an automatic camera, which is placed by the bounds of all items, has only its
  /// final direction. Nothing may then depend on its distance.
  bool placed = true;
  /// Its place in `Scene::cameras`. The one that draws the overlay canvases has none.
  std::optional<std::size_t> index = 0;

  /// The camera's position with w = 1; or, if it is orthographic, the direction towards it with w =
  /// 0.
  glm::vec4 eye() const {
    return camera.orthographic_size || !placed ? glm::vec4(-camera.forward, 0)
                                               : glm::vec4(camera.position, 1);
  }
  /// The height of the view, in the world's units, at that distance.
  float height_at(float distance) const {
    return 2 * camera.orthographic_size.value_or(distance * std::tan(glm::radians(camera.fov) / 2));
  }
};

/// A kind of renderer component, such as a MeshRenderer. Each has a file of its own, and a line in
/// the table in renderers.cpp.
struct RendererKind {
  const char* component;  ///< Unity's name for it, which reports repeat.
  bool (*accepts)(const Object& object);
  /// Appends the object's items, as the camera sees it at the scene's time. If it throws `Error`,
  /// the object is left out.
  void (*add_items)(const Object& object, const Scene& scene, const Viewpoint& viewpoint,
                    std::vector<DrawItem>& items);
};

}  // namespace impasto
