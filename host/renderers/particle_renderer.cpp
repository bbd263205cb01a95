// The ParticleSystemRenderer: one mesh of a system's particles, in the world, and one of their
// trails.
#include <algorithm>

#include "cutting.h"
#include "particle_meshes.h"
#include "steady_emitter.h"

namespace impasto {
namespace {

// Lower keys are drawn first.
float sort_key(const Motion& particle, ParticleSort sort, const Camera& camera) {
  const glm::vec3 offset = particle.position - camera.position;
  switch (sort) {
    case ParticleSort::Distance: return -glm::length(offset);
    case ParticleSort::DistanceReverse: return glm::length(offset);
    case ParticleSort::Depth: return -glm::dot(offset, camera.forward);
    case ParticleSort::DepthReverse: return glm::dot(offset, camera.forward);
    case ParticleSort::OldestInFront: return particle.age;
    case ParticleSort::YoungestInFront: return -particle.age;
    default: return 0;
  }
}

std::vector<const Particle*> in_drawing_order(const std::vector<Particle>& particles,
                                              ParticleSort sort, const Camera& camera) {
  std::vector<const Particle*> order;
  for (const Particle& particle : particles) {
    if (particle.alive) order.push_back(&particle);
  }
  std::ranges::stable_sort(order, [&](const Particle* a, const Particle* b) {
    return std::strong_order(sort_key(a->motion, sort, camera), sort_key(b->motion, sort, camera)) <
           0;
  });
  return order;
}

void add_particles(const Object& object, const Scene& scene, const Viewpoint& viewpoint,
                   std::vector<DrawItem>& items) {
  ParticleEffect own;
  if (!object.effect) own.systems.push_back(system_of(*object.particles, object.transform));
  const ParticleEffect& effect = object.effect ? *object.effect : own;
  const std::vector<Particle> particles =
      simulate(effect, object.effect ? object.system : 0, scene.time);
  const ParticleSystem& system = effect.systems[object.effect ? object.system : 0];
  const bool decodes = scene.linear && system.renderer.applies_color_space;
  const auto mesh = std::make_shared<Mesh>(
      particle_mesh(system, in_drawing_order(particles, system.renderer.sort, viewpoint.camera),
                    viewpoint, decodes));
  if (object.outline && system.renderer.mode != RendererModule::Mode::Mesh)
    *mesh = cut_quads(std::move(*mesh), *object.outline);
  for (std::size_t i = 0; i < object.submeshes.size(); ++i) {
    const bool is_trails = object.effect && i == 1;
    items.push_back({is_trails
                         ? std::make_shared<Mesh>(trail_mesh(system, particles, viewpoint, decodes))
                         : mesh,
                     object.submeshes[i].material});
  }
}

}  // namespace

extern const RendererKind kParticleRenderer{
    "ParticleSystemRenderer",
    [](const Object& object) { return object.particles || object.effect; }, add_particles};

}  // namespace impasto
