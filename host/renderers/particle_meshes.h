// Turns particles into triangles, in the world, for one camera.
#pragma once

#include "draw_item.h"
#include "simulation.h"

namespace impasto {

/// Billboards or copies of a mesh, in the order given. With `decodes`, colours become linear.
/// Throws `Error` past the limit of triangles.
Mesh particle_mesh(const ParticleSystem& system, std::span<const Particle* const> particles,
                   const Viewpoint& viewpoint, bool decodes);

/// `particles` are in the order of their births.
Mesh trail_mesh(const ParticleSystem& system, std::span<const Particle> particles,
                const Viewpoint& viewpoint, bool decodes);

}  // namespace impasto
