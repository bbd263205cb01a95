#include "cameras.h"

#include "impasto/plan.h"
#include "renderers.h"
#include "view.h"

namespace impasto {
namespace {

// Places the scene's automatic camera as near as it can be while it shows all of the bounds.
Camera framing(const Bounds& bounds, const Scene& scene) {
  constexpr float kMargin = 1.08F;
  const float radius = bounds.radius() > 0 ? bounds.radius() : 1;
  const float aspect = aspect_of(scene);
  Camera camera = scene.camera;
  camera.forward = automatic_forward(scene.seen_from_plus_z);
  camera.up = {0, 1, 0};
  camera.orthographic_size.reset();
  const glm::mat3 axes = basis_of({}, camera.forward, camera.up);
  const float slope = std::tan(glm::radians(camera.fov) / 2) / kMargin;
  float distance = radius * kMargin;
  for (int i = 0; i < 8 && !bounds.empty(); ++i) {
    const glm::vec3 corner = (bounds.corner(i) - bounds.centre()) * axes;
    distance = std::max(
        distance, std::max(std::abs(corner.x) / aspect, std::abs(corner.y)) / slope - corner.z);
  }
  camera.position = bounds.centre() - camera.forward * distance;
  camera.near_plane = (distance - radius) / 2;
  camera.far_plane = (distance + radius) * 2;
  return camera;
}

}  // namespace

Camera place_camera(const Scene& scene) {
  if (!scene.camera.automatic) return scene.camera;
  Bounds all;  // Particles need only the camera's direction, which is known before its place.
  for (const DrawItem& item : collect_draw_items(scene, framing({}, scene))) all.add(item.bounds);
  return framing(all, scene);
}

Overview overview_of(const Scene& scene) {
  Overview overview{place_camera(scene), {}, std::vector<Sphere>(scene.objects.size())};
  overview.camera.automatic = false;
  Bounds all;
  for (const DrawItem& item : collect_draw_items(scene, overview.camera)) {
    overview.objects[item.instance] = {item.bounds.centre(), item.bounds.radius()};
    all.add(item.bounds);
  }
  overview.bounds = {all.centre(), all.radius()};
  return overview;
}

}  // namespace impasto
