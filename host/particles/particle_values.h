// A setting of a particle system: a constant or a curve, or a random choice between two.
#pragma once

#include <optional>

#include "curves.h"

namespace impasto {

/// Unity's MinMaxCurve. Each bound is a factor, times its curve.
struct ParticleCurve {
  ParticleCurve(float constant = 0)
      : low(constant), high(constant) {}  // NOLINT: a number is a curve.

  float low, high;
  Curve high_curve;
  std::optional<Curve> low_curve;  ///< Absent if it is the same as `high_curve`.

  /// `draw`, from 0 to 1, chooses between the bounds.
  float at(float time, float draw) const {
    const float shape = high_curve.at(time);
    const float lowest = low * (low_curve ? low_curve->at(time) : shape);
    return lowest == high * shape ? lowest : glm::mix(lowest, high * shape, draw);
  }
  bool is_zero() const { return low == 0 && high == 0; }
};

/// A curve for each axis. If there is only `x`, it serves all three.
struct ParticleCurves {
  ParticleCurve x;
  std::optional<ParticleCurve> y, z;

  glm::vec3 at(float time, const glm::vec3& draws) const {
    const float first = x.at(time, draws.x);
    return {first, y ? y->at(time, draws.y) : first, z ? z->at(time, draws.z) : first};
  }
};

/// Unity's MinMaxGradient. A constant is a gradient of one key.
struct ParticleGradient {
  Gradient high;
  std::optional<Gradient> low;
  bool picks_at_random = false;  ///< The draw is the place on `high`, whatever the time.

  glm::vec4 at(float time, float draw) const {
    if (picks_at_random) return high.at(draw);
    return low ? glm::mix(low->at(time), high.at(time), draw) : high.at(time);
  }
};

}  // namespace impasto
