// Where a particle starts, and which way it sets off.
#pragma once

#include "particle_system.h"

namespace impasto {

/// In the system's space.
struct Start {
  glm::vec3 position{0}, direction{0, 0, 1};
  glm::vec4 color{1};
};

/// `clock` is how long the system has emitted, and `share_of_burst` the particle's place in its
/// burst, from 0 to 1. The shape's sweep may use either.
Start start_on(const ShapeModule& shape, Random random, double clock, float share_of_burst);

/// Does nothing if the mesh has no triangle.
void set_shape_mesh(ShapeModule& shape, std::shared_ptr<const Mesh> mesh);

}  // namespace impasto
