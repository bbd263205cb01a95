// Reads curves and gradients, and a particle system's choices between two of them.
#pragma once

#include "field.h"
#include "particle_values.h"

namespace impasto {

Curve read_curve(const Field& field);
Gradient read_gradient(const Field& field);

/// Older files have a plain number in the place of some of these.
ParticleCurve read_particle_curve(const Field& field, float otherwise = 0);
ParticleGradient read_particle_gradient(const Field& field);

}  // namespace impasto
