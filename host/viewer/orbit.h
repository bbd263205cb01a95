// A camera that moves as the one in Unity's scene view does: about a pivot ahead of it.
#pragma once

#include "impasto/plan.h"

namespace impasto::viewer {

/// A drag is measured in heights of the picture, with y down.
class Orbit {
 public:
  /// Starts as `home`, with the pivot as far ahead as the middle of the bounds.
  Orbit(const Camera& home, const Sphere& bounds);

  const Camera& camera() const { return camera_; }
  glm::vec3 pivot() const { return camera_.position + camera_.forward * distance_; }

  void orbit(glm::vec2 drag);
  /// Turns on the spot.
  void look(glm::vec2 drag);
  /// Slides the camera so that things at the pivot's distance follow the pointer.
  void pan(glm::vec2 drag);
  /// A step is a notch of the wheel; above 0 is closer.
  void zoom(float steps);
  /// Makes the sphere's centre the pivot, and fits the sphere in view. `aspect` is width over
  /// height.
  void frame(const Sphere& sphere, float aspect);

 private:
  glm::vec3 right() const;
  void turn(glm::vec2 drag);
  void place(const glm::vec3& pivot);

  Camera home_, camera_;
  float home_distance_, distance_;  ///< From the camera to the pivot.
};

}  // namespace impasto::viewer
