#include "culling.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>

namespace impasto {

void Volume::enclose(std::span<const glm::dvec3> points, const glm::dvec3& outwards) {
  const double length = glm::length(outwards);
  if (!(length > 0)) return;
  const glm::dvec3 normal = outwards / length;
  double farthest = -HUGE_VAL;
  for (const glm::dvec3& point : points) farthest = std::max(farthest, glm::dot(normal, point));
  planes_.emplace_back(normal, farthest);
}

bool Volume::touches(std::span<const glm::dvec3> points, double radius) const {
  return std::ranges::none_of(planes_, [&](const glm::dvec4& plane) {
    return std::ranges::all_of(points, [&](const glm::dvec3& point) {
      return glm::dot(glm::dvec3(plane), point) > plane.w + radius;
    });
  });
}

bool Volume::touches(const Bounds& bounds) const {
  return bounds.empty() || std::ranges::none_of(planes_, [&](const glm::dvec4& plane) {
           const glm::dvec3 normal(plane);
           const glm::dvec3 innermost(
               glm::mix(bounds.high, bounds.low, glm::greaterThan(normal, glm::dvec3(0))));
           // Bounds are floats, so something that lies in a plane may seem just outside it.
           const double rounding = 1e-6 * glm::dot(glm::abs(normal), glm::abs(innermost));
           return glm::dot(normal, innermost) > plane.w + rounding;
         });
}

Frustum::Frustum(const Camera& camera, float aspect, float near, float far) {
  const glm::dmat4 basis(basis_of(camera.position, camera.forward, camera.up));
  const double slope = std::tan(glm::radians(double{camera.fov}) / 2);
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    const double depth = (i & 4) != 0 ? far : near;
    const double half = camera.orthographic_size ? *camera.orthographic_size : depth * slope;
    corners_.at(i) = basis * glm::dvec4(((i & 1) != 0 ? half : -half) * aspect,
                                        (i & 2) != 0 ? half : -half, depth, 1);
  }
}

std::array<glm::dvec3, 6> Frustum::edges() const {
  const auto& c = corners_;
  return {c[5] - c[4], c[6] - c[4], c[4] - c[0], c[5] - c[1], c[6] - c[2], c[7] - c[3]};
}

std::vector<glm::dvec3> Frustum::face_normals() const {
  const auto [across, up, low_left, low_right, high_left, high_right] = edges();
  return {glm::cross(low_left, up),       glm::cross(up, high_right), glm::cross(across, low_left),
          glm::cross(high_right, across), glm::cross(up, across),     glm::cross(across, up)};
}

Volume Frustum::volume() const {
  Volume volume;
  for (const glm::dvec3& normal : face_normals()) volume.enclose(corners_, normal);
  return volume;
}

// A separating-axis test between the frustum and a caster's box swept along the light. An axis
// counts only if the sweep does not carry the box back towards the frustum.
Volume Frustum::casters_along(const glm::vec3& direction) const {
  const glm::dvec3 ray(direction);
  Volume volume;
  const auto add_face = [&](const glm::dvec3& normal) {
    if (glm::dot(normal, ray) >= 0) volume.enclose(corners_, normal);
  };
  const auto add_outline = [&](const glm::dvec3& edge) {
    const glm::dvec3 normal = glm::cross(edge, ray);
    if (glm::length(normal) < 1e-6 * glm::length(edge)) return;  // Seen end on.
    volume.enclose(corners_, normal);
    volume.enclose(corners_, -normal);
  };
  for (const glm::dvec3& normal : face_normals()) add_face(normal);
  for (const glm::dvec3& edge : edges()) add_outline(edge);
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3 side = glm::dmat3(1)[axis];
    add_face(side);
    add_face(-side);
    add_outline(side);
  }
  return volume;
}

Camera camera_of_spot(const Light& light) {
  return {.automatic = false,
          .position = light.position,
          .forward = light.direction,
          .up = any_up(light.direction),
          .fov = light.spot_angle,
          .near_plane = 0,
          .far_plane = light.range};
}

LightReach::LightReach(const Light& light) : light_(&light) {
  constexpr int kPyramidSides = 32;  // Of the pyramid that stands in for the cone.
  if (light.type != LightType::Spot) return;
  const glm::dmat4 basis(basis_of(light.position, light.direction, any_up(light.direction)));
  const glm::dvec3 apex(light.position);
  const double half = glm::radians(double{light.spot_angle}) / 2;
  cone_.enclose({&apex, 1}, -basis[2]);
  for (int side = 0; side < kPyramidSides; ++side) {
    const double turn = glm::two_pi<double>() * side / kPyramidSides;
    const glm::dvec3 away = basis[0] * std::cos(turn) + basis[1] * std::sin(turn);
    cone_.enclose({&apex, 1}, away * std::cos(half) - glm::dvec3(basis[2]) * std::sin(half));
  }
}

bool LightReach::touches(const Bounds& bounds) const {
  const Light& light = *light_;
  if (light.type == LightType::Directional) return true;
  if (bounds.empty()) return false;
  const glm::vec3 nearest = glm::clamp(light.position, bounds.low, bounds.high);
  if (!(glm::distance(nearest, light.position) < light.range)) return false;
  if (light.type == LightType::Point) return true;
  // A wide floor has a corner inside each side of the cone, even where the cone points away from
  // it. So the cone's own extent along each axis is tested too.
  const float half = glm::radians(light.spot_angle) / 2;
  const auto extent = [&](float cosine) {
    const float off_axis = std::acos(std::clamp(cosine, -1.0F, 1.0F));
    return light.range * std::max(std::cos(std::max(off_axis - half, 0.0F)), 0.0F);
  };
  const glm::vec3 ahead = unit_or(light.direction, {0, 0, 1});
  for (int axis = 0; axis < 3; ++axis) {
    if (bounds.low[axis] > light.position[axis] + extent(ahead[axis]) ||
        bounds.high[axis] < light.position[axis] - extent(-ahead[axis]))
      return false;
  }
  return cone_.touches(bounds);
}

bool LightReach::touches(const Volume& volume) const {
  const Light& light = *light_;
  const glm::dvec3 centre(light.position);
  if (light.type == LightType::Directional) return true;
  return volume.touches({&centre, 1}, light.range) &&
         (light.type == LightType::Point ||
          volume.touches(Frustum(camera_of_spot(light), 1, 0, light.range).corners()));
}

}  // namespace impasto
