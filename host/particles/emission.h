// When particles are born: at a rate, in bursts, or from the particles of another system.
#pragma once

#include <map>

#include "motion.h"

namespace impasto {

/// The births of an effect's systems up to some time, each worked out when first asked for.
class Births {
 public:
  /// Times are the scene's. Births before `from` may be missing, if their particles are dead by
  /// then.
  Births(const ParticleEffect& effect, double from, double until)
      : effect_(effect), from_(from), until_(until) {}

  /// Oldest first. Throws `Error` past the limit of particles.
  const std::vector<Birth>& of(std::size_t index);
  /// The scene's seconds from a particle's birth until the last trace of it, or of what it emits,
  /// is gone.
  double reach_of(std::size_t system);

 private:
  const ParticleEffect& effect_;
  const double from_, until_;
  std::map<std::size_t, std::vector<Birth>> known_;
  std::map<std::size_t, double> reaches_;
};

/// Fails past the limit of points in paths.
void check_particle_steps(std::uint64_t steps);

/// The highest value that the curve takes.
float highest(const ParticleCurve& curve);

}  // namespace impasto
