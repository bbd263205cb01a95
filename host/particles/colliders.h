// The triangles that particles collide with, in a bounding volume hierarchy.
#pragma once

#include <optional>

#include "geometry.h"

namespace impasto {

struct Hit {
  float share = 1;  ///< Of the way along the segment.
  glm::vec3 normal{0};
};

class Colliders {
 public:
  using Triangle = std::array<glm::vec3, 3>;  ///< In the world; clockwise seen from outside.

  explicit Colliders(std::vector<Triangle> triangles);

  /// Where the segment first enters a front face.
  std::optional<Hit> first_hit(const glm::vec3& from, const glm::vec3& to) const;

 private:
  /// A box around a range of the triangles. Its first child follows it.
  struct Box {
    Bounds bounds;
    std::size_t first = 0, count = 0;  ///< The count is 0 unless it is a leaf.
    std::size_t after = 0;             ///< The next box that is not inside it.
  };

  void build(std::size_t first, std::size_t count);

  std::vector<Triangle> triangles_;
  std::vector<Box> boxes_;
};

}  // namespace impasto
