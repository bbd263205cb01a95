// Reads the modules of a ParticleSystem that need nothing else of the scene.
#pragma once

#include "field.h"
#include "particle_system.h"

namespace impasto {

/// All but the shape's mesh, the colliders, the sub-emitters and the renderer.
ParticleSystem read_particle_modules(const Field& fields);

/// The settings of a ParticleSystemRenderer, but for its meshes.
RendererModule read_particle_renderer(const Field& fields);

}  // namespace impasto
