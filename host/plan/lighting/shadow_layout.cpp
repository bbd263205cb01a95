#include "shadow_layout.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <utility>

namespace impasto {
namespace {

// A border inside each view's cell, so that filtering never reads the neighbouring cell.
constexpr float kMarginTexels = 2;
constexpr std::size_t kMostCascades = 4;

// A grid of square cells, counted by rows from the bottom left.
struct Atlas {
  int columns, rows, side;

  Rect viewport(int cell) const {
    return {cell % columns * side, (rows - 1 - cell / columns) * side, side, side};
  }
  // From a view's clip space to texture coordinates and stored depth.
  glm::mat4 to_texture(int cell) const {
    const glm::vec3 size(1.0F / static_cast<float>(columns), 1.0F / static_cast<float>(rows), 1);
    const glm::ivec3 corner(cell % columns, cell / columns, 0);
    return glm::scale(glm::translate(glm::mat4(1), (glm::vec3(corner) + 0.5F) * size), size / 2.0F);
  }
  // The factor by which a view is widened to leave room for the margin.
  float widening() const {
    return 1 / std::max(1 - 2 * kMarginTexels / static_cast<float>(side), 0.5F);
  }
};

// Where each cascade ends, as shares of the shadowed depths: the scene's, or Unity's defaults.
std::vector<float> cascade_ends(const Scene& scene, const Camera& camera) {
  if (camera.orthographic_size) return {1};
  if (std::vector<float> ends = scene.cascade_splits; !ends.empty()) {
    ends.resize(std::min(ends.size(), kMostCascades - 1));
    ends.push_back(1);
    return ends;
  }
  if (scene.shadow_cascades < 2) return {1};
  if (scene.shadow_cascades < 4) return {1.0F / 3, 1};
  return {1.0F / 15, 3.0F / 15, 7.0F / 15, 1};
}

// The depths that the receivers span, with room for vertex shaders to move them.
glm::vec2 depths_of(std::span<const Bounds> receivers, const Camera& camera) {
  glm::vec2 depths(HUGE_VALF, -HUGE_VALF);
  for (const Bounds& bounds : receivers) {
    for (int i = 0; i < 8 && !bounds.empty(); ++i) {
      const float depth = glm::dot(bounds.corner(i) - camera.position, camera.forward);
      depths = {std::min(depths.x, depth), std::max(depths.y, depth)};
    }
  }
  return depths + glm::vec2(-1, 1) * std::abs(camera.orthographic_size.value_or(0)) / 4.0F;
}

// The smallest box along the light that holds the frustum. Casters nearer the light than the box
// are flattened onto its near side when they are drawn.
View view_along(const glm::vec3& direction, const Frustum& frustum, float widening) {
  const glm::mat4 turn =
      view_of({.position = {}, .forward = direction, .up = any_up(direction)}, 1).world_to_view;
  Bounds box;
  for (const glm::dvec3& corner : frustum.corners()) box.add(glm::mat3(turn) * glm::vec3(corner));
  const glm::vec3 half =
      glm::max((box.high - box.low) / 2.0F, 1e-6F) * glm::vec3(widening, widening, 1.1F);
  return {glm::translate(glm::mat4(1), -box.centre()) * turn,
          glm::ortho(-half.x, half.x, -half.y, half.y, -half.z, half.z)};
}

// A directional light's layout: one view for each slice of the camera's frustum between `depths`.
ShadowLayout cascades(const Scene& scene, const Camera& camera, float aspect, const Light& light,
                      glm::vec2 depths) {
  const std::vector<float> ends = cascade_ends(scene, camera);
  const int columns = ends.size() > 1 ? 2 : 1;
  const Atlas atlas{columns, ends.size() > 2 ? 2 : 1, std::max(light.shadow_map_size / columns, 1)};
  ShadowLayout layout{atlas.columns * atlas.side, atlas.rows * atlas.side};
  glm::vec4 splits(HUGE_VALF);  // Where each cascade gives way to the next.
  std::vector<glm::vec4>& matrices = layout.bindings.values["unity_WorldToShadow"];
  float near = depths.x;
  for (int i = 0; i < std::ssize(ends); ++i) {
    const float far = glm::mix(depths.x, depths.y, ends[i]);
    const Frustum slice(camera, aspect, std::exchange(near, far), far);
    const View view = view_along(light.direction, slice, atlas.widening());
    layout.views.push_back({view, atlas.viewport(i), slice.casters_along(light.direction)});
    const glm::mat4 to_map = atlas.to_texture(i) * view.projection * view.world_to_view;
    matrices.insert(matrices.end(), {to_map[0], to_map[1], to_map[2], to_map[3]});
    if (i + 1 < std::ssize(ends)) splits[i] = far;
  }
  matrices.resize(4 * kMostCascades, glm::vec4(0));
  layout.bindings.set("_LightSplitsFar", splits);
  return layout;
}

// A spot light has one view. A point light has six, with a column for each axis and the negative
// sides in the upper row; ImpastoShadows.cginc finds them the same way.
ShadowLayout around(const Light& light) {
  constexpr float kNearPlane = 0.2F;  // Unity's default.
  const bool spot = light.type == LightType::Spot;
  const Atlas atlas = spot ? Atlas{1, 1, std::max(light.shadow_map_size / 2, 1)}
                           : Atlas{3, 2, std::max(light.shadow_map_size / 4, 1)};
  ShadowLayout layout{atlas.columns * atlas.side, atlas.rows * atlas.side};
  Camera camera = camera_of_spot(light);
  camera.near_plane = std::min(kNearPlane, light.range / 10);
  if (!spot) camera.fov = glm::degrees(2 * std::atan(atlas.widening()));
  for (int cell = 0; cell < atlas.columns * atlas.rows; ++cell) {
    if (!spot) {
      camera.forward = glm::mat3(cell < 3 ? 1 : -1)[cell % 3];
      camera.up = any_up(camera.forward);
    }
    layout.views.push_back({view_of(camera, 1), atlas.viewport(cell),
                            Frustum(camera, 1, camera.near_plane, camera.far_plane).volume()});
  }
  const View& first = layout.views[0].view;
  if (spot) {
    layout.bindings.set("unity_WorldToShadow",
                        atlas.to_texture(0) * first.projection * first.world_to_view);
  } else {
    layout.bindings.set("impasto_SideProjection", first.projection);
  }
  return layout;
}

}  // namespace

ShadowLayout shadow_layout(const Scene& scene, const Camera& camera, float aspect,
                           const Light& light, std::span<const Bounds> receivers) {
  constexpr float kFadingShare = 0.2F;  // Of the distance, at its far end.
  const float distance = std::min(scene.shadow_distance, camera.far_plane);
  glm::vec2 depths(camera.near_plane, distance);
  // An orthographic camera has one cascade, which should not be spread over empty depths.
  if (camera.orthographic_size) {
    const glm::vec2 used = depths_of(receivers, camera);
    depths = {std::max(depths.x, used.x), std::min(depths.y, used.y)};
  }
  if (!(depths.x < depths.y && distance > 0) ||
      !LightReach(light).touches(Frustum(camera, aspect, depths.x, depths.y).volume()))
    return {};
  ShadowLayout layout = light.type == LightType::Directional
                            ? cascades(scene, camera, aspect, light, depths)
                            : around(light);
  // x is the light that is left in shadow. The shadow fades by z × depth + w.
  layout.bindings.set(
      "_LightShadowData",
      glm::vec4(1 - light.shadow_strength, 0, 1 / (kFadingShare * distance), 1 - 1 / kFadingShare));
  return layout;
}

}  // namespace impasto
