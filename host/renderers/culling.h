// What a camera or a light can see, as convex volumes that bounds are tested against.
#pragma once

#include <span>

#include "geometry.h"
#include "impasto/scene.h"

namespace impasto {

/// A convex volume: the space inside some planes. `touches` is false only if one plane has the
/// whole shape outside it, so a shape just off a corner may pass, as in Unity.
class Volume {
 public:
  /// Adds the plane that faces along `outwards` and touches the outermost of the points.
  void enclose(std::span<const glm::dvec3> points, const glm::dvec3& outwards);

  /// Tests the convex hull of the points, grown by `radius`.
  bool touches(std::span<const glm::dvec3> points, double radius = 0) const;
  /// Empty bounds pass, since they come from positions that are not finite, which a draw reports.
  bool touches(const Bounds& bounds) const;

 private:
  std::vector<glm::dvec4> planes_;  ///< A unit normal that points out, and the distance along it.
};

/// The part of a camera's view between two depths.
class Frustum {
 public:
  Frustum(const Camera& camera, float aspect, float near, float far);

  std::span<const glm::dvec3> corners() const { return corners_; }
  Volume volume() const;
  /// Where something may stand to cast a shadow into the frustum, under light that travels along
  /// `direction`.
  Volume casters_along(const glm::vec3& direction) const;

 private:
  /// The directions of the edges: across, up, and from near to far at each of the four corners.
  std::array<glm::dvec3, 6> edges() const;
  std::vector<glm::dvec3> face_normals() const;

  std::array<glm::dvec3, 8> corners_{};  ///< In an index, bit 0 is right, bit 1 up, and bit 2 far.
};

/// A camera that sees what a spot light shines on.
Camera camera_of_spot(const Light& light);

/// The space that a light shines in: everywhere, a sphere, or a cone cut off at its range.
class LightReach {
 public:
  explicit LightReach(const Light& light);

  const Light& light() const { return *light_; }
  bool touches(const Bounds& bounds) const;
  bool touches(const Volume& volume) const;

 private:
  const Light* light_;
  Volume cone_;
};

}  // namespace impasto
