// The particles of a system at one moment. They depend only on the settings and the time, so any
// frame can be drawn without those before it.
#pragma once

#include "motion.h"

namespace impasto {

struct Particle {
  Birth birth;
  Motion motion;
  glm::vec3 size{1};  ///< Before the system's scale.
  glm::vec4 color{1};
  bool alive = true;             ///< If not, only its trail is left.
  std::vector<glm::vec3> trail;  ///< From the particle backwards; empty if it has none.
};

/// In the order of their births. Throws `Error` past the limit of particles.
std::vector<Particle> simulate(const ParticleEffect& effect, std::size_t index, float time);

/// Sets the scene's time to when most of its effects' particles are alive, within their first loop
/// and lifetime. Of a stretch with equally many, it takes the middle. If there are none, it does
/// nothing.
void choose_busiest_time(Scene& scene);

}  // namespace impasto
