#include "orbit.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace impasto::viewer {
namespace {

constexpr float kDegreesInAHeight = 140;  // The turn for a drag as long as the picture is high.
constexpr float kZoomStep = 0.87F;        // What one notch of the wheel multiplies the distance by.
// The most zoom, in or out, from the home camera. Any further, and floats would be too coarse to
// come back.
constexpr float kZoomRange = 1e4F;

float pivot_distance(const Camera& camera, const Sphere& bounds) {
  const float ahead = glm::dot(bounds.centre - camera.position, camera.forward);
  return bounds.radius > 0 ? std::max(ahead, bounds.radius / 4) : 1;
}

float zoomed(float length, float steps, float at_home) {
  return std::clamp(length * std::pow(kZoomStep, steps), at_home / kZoomRange,
                    at_home * kZoomRange);
}

}  // namespace

Orbit::Orbit(const Camera& home, const Sphere& bounds)
    : home_(home),
      camera_(home),
      home_distance_(pivot_distance(home, bounds)),
      distance_(home_distance_) {}

glm::vec3 Orbit::right() const {
  const glm::vec3 side = glm::cross(camera_.up, camera_.forward);
  return glm::length(side) > 1e-6F ? glm::normalize(side) : glm::vec3(1, 0, 0);
}

void Orbit::turn(glm::vec2 drag) {
  const glm::vec2 angles = glm::radians(drag * kDegreesInAHeight);
  const glm::vec3 up = glm::cross(camera_.forward, right());
  const glm::vec3 axis(0, up.y < 0 ? -1 : 1, 0);  // Upside down, it still follows the pointer.
  const glm::quat rotation = glm::angleAxis(angles.x, axis) * glm::angleAxis(angles.y, right());
  camera_.forward = glm::normalize(rotation * camera_.forward);
  camera_.up = glm::normalize(rotation * up);
}

// Puts the camera `distance_` behind the pivot. The near and far planes move out of the way, so
// that what the home camera showed is not clipped from here.
void Orbit::place(const glm::vec3& pivot) {
  camera_.position = pivot - camera_.forward * distance_;
  const float strayed = glm::distance(camera_.position, home_.position);
  camera_.far_plane = home_.far_plane + strayed;
  camera_.near_plane = camera_.orthographic_size ? home_.near_plane - strayed
                                                 : std::min(home_.near_plane, distance_ / 20);
}

void Orbit::orbit(glm::vec2 drag) {
  const glm::vec3 centre = pivot();
  turn(drag);
  place(centre);
}

void Orbit::look(glm::vec2 drag) {
  turn(drag / 2.0F);
  place(pivot());
}

void Orbit::pan(glm::vec2 drag) {
  const float height =
      2 * camera_.orthographic_size.value_or(distance_ * std::tan(glm::radians(camera_.fov) / 2));
  place(pivot() + (glm::cross(camera_.forward, right()) * drag.y - right() * drag.x) * height);
}

void Orbit::zoom(float steps) {
  const glm::vec3 centre = pivot();
  if (std::optional<float>& size = camera_.orthographic_size) {
    size = zoomed(std::abs(*size), steps, std::abs(*home_.orthographic_size));
  } else {
    distance_ = zoomed(distance_, steps, home_distance_);
  }
  place(centre);
}

void Orbit::frame(const Sphere& sphere, float aspect) {
  if (sphere.radius > 0) {
    const float narrow = std::min(aspect, 1.0F);
    const float half_angle = std::atan(std::tan(glm::radians(camera_.fov) / 2) * narrow);
    distance_ = sphere.radius / std::sin(half_angle);
    if (camera_.orthographic_size) camera_.orthographic_size = sphere.radius / narrow;
  }
  place(sphere.centre);
  camera_.far_plane = std::max(camera_.far_plane, distance_ + sphere.radius);
}

}  // namespace impasto::viewer
