// One particle's life. No particle affects another, so each is followed on its own, from its birth
// to the moment that is drawn.
#pragma once

#include <functional>

#include "particle_system.h"

namespace impasto {

/// All that is decided when a particle is born. Its vectors are in the world.
struct Birth {
  double time = 0;  ///< In the scene's seconds.
  std::uint64_t seed = 0;
  float lifetime = 0;  ///< What its curves span.
  float end = 0;       ///< The age at which it dies, which a collision may bring forward.
  glm::vec3 position{0}, velocity{0};
  glm::vec3 centre{0};  ///< Of its emitter, which it may orbit.
  glm::vec3 gravity{0};
  glm::vec3 size{1}, rotation{0};
  glm::vec4 color{1};
  glm::vec3 direction{0};  ///< What it faces along, if its shape aligns it; else zero.
  float turning = 1;       ///< −1 if its rotation is flipped.
};

/// A particle at one age.
struct Motion {
  float age = 0;
  float life = 0;  ///< The share of its life that has passed, from 0 to 1.
  glm::vec3 position{0}, velocity{0};
  glm::vec3 rotation{0}, spin{0};
  glm::vec3 noise{0};
  bool collided = false;  ///< In the step that led here.
};

/// The particle at that age, or at its death if that comes first. `visit` gets it at its birth,
/// after each step, and so last at that age.
Motion follow(const ParticleSystem& system, const Birth& birth, float age,
              const std::function<void(const Motion&)>& visit = {});

/// In the system's own units, before its scale.
glm::vec3 size_of(const ParticleSystem& system, const Birth& birth, const Motion& motion);
glm::vec4 color_of(const ParticleSystem& system, const Birth& birth, const Motion& motion);
float speed_of(const ParticleSystem& system, const Motion& motion);

}  // namespace impasto
