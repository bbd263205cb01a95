#include "cameras.h"

#include "impasto/plan.h"
#include "renderers.h"

namespace impasto {
namespace {

float aspect_of(const Scene& scene) {
  return static_cast<float>(scene.width) / static_cast<float>(scene.height);
}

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

Camera place_camera(const Scene& scene) {
  if (!scene.camera.automatic) return scene.camera;
  Bounds all;
  for (const DrawItem& item :
       collect_draw_items(scene, {.camera = framing({}, scene), .placed = false}))
    all.add(item.bounds);
  return framing(all, scene);
}

// The pixels of a viewport that is given as shares of its target, from the bottom left.
Rect pixels_of(const glm::vec4& viewport, glm::ivec2 target) {
  const auto corner = [&](glm::vec2 share) {
    return glm::ivec2(glm::round(glm::clamp(share, 0.0F, 1.0F) * glm::vec2(target)));
  };
  const glm::ivec2 low = corner({viewport.x, viewport.y});
  const glm::ivec2 high = corner({viewport.x + viewport.z, viewport.y + viewport.w});
  return {low.x, target.y - high.y, high.x - low.x, high.y - low.y};
}

// It draws the overlay canvases over the cameras' picture. One unit of its world is one pixel.
PlacedCamera overlay_camera(const Scene& scene, const ScreenCanvas& canvas) {
  const glm::vec2 half = glm::vec2(frame_size_of(scene)) / 2.0F;
  const Camera camera{.automatic = false,
                      .position = {half, -canvas.distance},
                      .orthographic_size = half.y,
                      .near_plane = 0,
                      .far_plane = 2 * canvas.distance};
  return {.viewpoint = {.camera = camera, .aspect = aspect_of(scene), .index = std::nullopt},
          .clear = ClearFlags::Nothing,
          .size = frame_size_of(scene)};
}

}  // namespace

glm::ivec2 frame_size_of(const Scene& scene) {
  constexpr float kIgnored = 0.05F;  // URP takes a scale this near to 1 for 1.
  const glm::ivec2 size(scene.width, scene.height);
  const float scale = scene.universal.render_scale;
  if (!(std::abs(scale - 1) >= kIgnored) || !uses_urp(scene)) return size;
  return glm::max(glm::ivec2(glm::vec2(size) * std::clamp(scale, 0.1F, 2.0F)), 1);
}

std::vector<PlacedCamera> place_cameras(const Scene& scene) {
  std::vector<PlacedCamera> placed;
  const std::vector<SceneCamera> cameras =
      scene.cameras.empty() ? std::vector<SceneCamera>(1) : scene.cameras;
  for (const SceneCamera& camera : cameras) {
    const glm::ivec2 target = camera.target
                                  ? glm::ivec2(camera.target->width, camera.target->height)
                                  : frame_size_of(scene);
    const Rect rect = pixels_of(camera.viewport, target);
    if (rect.width <= 0 || rect.height <= 0) continue;
    const glm::ivec2 size(rect.width, rect.height);
    placed.push_back({.name = camera.name,
                      .viewpoint = {camera.view ? *camera.view : place_camera(scene),
                                    static_cast<float>(size.x) / static_cast<float>(size.y),
                                    camera.culling_mask, true, &camera - cameras.data()},
                      .clear = camera.clear,
                      .background = camera.view ? camera.background : scene.clear_color,
                      .skybox = camera.clear != ClearFlags::Skybox ? std::nullopt
                                : camera.skybox                    ? camera.skybox
                                                                   : scene.skybox,
                      .texture = camera.target,
                      .size = size,
                      .viewport = size == target ? std::nullopt : std::optional(rect),
                      .sorting = {scene.sort_axis},
                      .universal = camera.universal,
                      .samples = camera.target ? camera.target->samples : scene.samples});
  }
  const auto overlaid = std::ranges::find_if(
      scene.objects, [](const Object& object) { return object.canvas && !object.canvas->camera; });
  if (overlaid != scene.objects.end()) placed.push_back(overlay_camera(scene, *overlaid->canvas));
  return placed;
}

Overview overview_of(const Scene& scene) {
  Overview overview{place_camera(scene), {}, std::vector<Sphere>(scene.objects.size())};
  overview.camera.automatic = false;
  Bounds all;
  for (const DrawItem& item : collect_draw_items(scene, {overview.camera, aspect_of(scene)})) {
    if (item.object->canvas) continue;  // It moves with the camera.
    overview.objects[item.instance] = {item.bounds.centre(), item.bounds.radius()};
    all.add(item.bounds);
  }
  overview.bounds = {all.centre(), all.radius()};
  return overview;
}

}  // namespace impasto
