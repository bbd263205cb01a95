// Deforms a mesh by its blend shapes and its bones.
#pragma once

#include <span>

#include "geometry.h"

namespace impasto {

/// How the vertices of one mesh follow bones and blend shapes.
struct Rig {
  struct Influence {
    std::uint32_t vertex, bone;
    float weight;
  };
  /// How far a blend shape, at its full weight, moves one vertex and its normal.
  struct Offset {
    std::uint32_t vertex, shape;
    glm::vec3 position, normal;
  };
  std::vector<Influence> influences;
  std::vector<Offset> offsets;
};

/// Applies the blend shapes, each with a weight from 0 to 1, and then the bones' matrices. A vertex
/// that no bone holds takes `unheld`.
Mesh deformed(Mesh mesh, const Rig& rig, std::span<const float> shape_weights,
              std::span<const glm::mat4> bones, const glm::mat4& unheld);

}  // namespace impasto
