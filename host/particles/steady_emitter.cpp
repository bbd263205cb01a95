#include "steady_emitter.h"

#include "shapes.h"

namespace impasto {
namespace {

// A cone or a box emits along +Y.
Start steady_start(const Emitter& emitter, Random& random) {
  const bool cone = emitter.shape == EmitterShape::Cone;
  const glm::vec3 direction = random.direction(cone ? std::cos(glm::radians(emitter.angle)) : -1);
  // The roots spread the starts evenly through the sphere's volume, and over the cone's base.
  switch (emitter.shape) {
    case EmitterShape::Sphere:
      return {direction * emitter.radius * std::cbrt(random.unit()), direction};
    case EmitterShape::Cone:
      return {unit_or({direction.x, 0, direction.z}, {1, 0, 0}) * emitter.radius *
                  std::sqrt(random.unit()),
              direction};
    case EmitterShape::Box: return {(random.in_cube() - 0.5F) * emitter.box, {0, 1, 0}};
    default: return {{}, direction};
  }
}

}  // namespace

ParticleSystem system_of(const Emitter& emitter, const glm::mat4& transform) {
  ParticleSystem system{.gravity = emitter.acceleration, .steady = emitter};
  system.shape.transform =
      transform;  // The object's scale moves the particles, and does not size them.
  system.size_over_life.emplace().x = 1;
  system.size_over_life->x.high_curve = even_curve(emitter.size);
  system.color_over_life = {even_gradient(emitter.color)};
  system.renderer = {.sort = emitter.sort, .max_size = HUGE_VALF, .applies_color_space = false};
  return system;
}

std::vector<Birth> steady_births(const ParticleSystem& system, double time) {
  const Emitter& emitter = system.steady.value();
  const glm::mat4& transform = system.shape.transform;
  std::vector<Birth> births;
  births.reserve(emitter.count);
  for (std::uint32_t index = 0; index < emitter.count; ++index) {
    // Each of `count` places is born again when its particle dies, and then draws new numbers.
    const double lives = time / emitter.lifetime + (index + 0.5) / emitter.count;
    const double generation = std::floor(lives);
    Random random(
        Random(std::uint64_t{emitter.seed} << 32 | index).bits() ^
        static_cast<std::uint64_t>(static_cast<std::int64_t>(std::fmod(generation, 0x1p32))));
    const Start start = steady_start(emitter, random);
    births.push_back({.time = time - (lives - generation) * emitter.lifetime,
                      .lifetime = emitter.lifetime,
                      .end = HUGE_VALF,  // Rounding must not kill it early.
                      .position = transform * glm::vec4(start.position, 1),
                      .velocity = glm::mat3(transform) * start.direction * emitter.speed,
                      .gravity = system.gravity,
                      .rotation = {0, 0, emitter.spin ? -random.unit() * kTurn : 0}});
  }
  return births;
}

}  // namespace impasto
