// A scene file's `particles`, as a particle system. Its births are evenly spaced, and have gone on
// for ever, so the same number are alive at any time.
#pragma once

#include "motion.h"

namespace impasto {

ParticleSystem system_of(const Emitter& emitter, const glm::mat4& transform);

/// The births of the particles that are alive at that time, for a system from `system_of`.
std::vector<Birth> steady_births(const ParticleSystem& system, double time);

}  // namespace impasto
