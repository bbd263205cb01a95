// The ParticleSystemRenderer: turns an object's emitter into one mesh of quads that face the
// camera.
#include <algorithm>
#include <glm/gtc/constants.hpp>

#include "draw_item.h"

namespace impasto {
namespace {

constexpr float kTurn = glm::two_pi<float>();

// SplitMix64: the same numbers on every machine, from any starting point.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}
  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }
  // In [0, 1), from as many bits as a float holds exactly.
  float unit() { return static_cast<float>(bits() >> 40) * 0x1p-24F; }
  /// Spread evenly over the directions whose y is at least `least_y`.
  glm::vec3 direction(float least_y) {
    const float y = glm::mix(least_y, 1.0F, unit());
    const float angle = unit() * kTurn;
    const float across = std::sqrt(std::max(1 - y * y, 0.0F));
    return {across * std::cos(angle), y, across * std::sin(angle)};
  }

 private:
  std::uint64_t state_;
};

struct Particle {
  glm::vec3 position;
  float age;    // The share of its life that has passed, from 0 to 1.
  float angle;  // The quad's spin, in radians.
};

// Works out one particle, in world space, from the time alone, so that any frame can be drawn
// without simulating those before it.
Particle particle_at(const Emitter& emitter, const glm::mat4& transform, float time,
                     std::uint32_t index) {
  // Births are evenly spaced, and each rebirth draws new numbers.
  const double lives = static_cast<double>(time) / emitter.lifetime + (index + 0.5) / emitter.count;
  const double generation = std::floor(lives);
  Random random(
      Random(std::uint64_t{emitter.seed} << 32 | index).bits() ^
      static_cast<std::uint64_t>(static_cast<std::int64_t>(std::fmod(generation, 0x1p32))));
  const bool cone = emitter.shape == EmitterShape::Cone;
  glm::vec3 direction = random.direction(cone ? std::cos(glm::radians(emitter.angle)) : -1);
  glm::vec3 start(0);
  // The roots spread the starts evenly through the sphere's volume, and over the cone's base.
  if (emitter.shape == EmitterShape::Sphere)
    start = direction * emitter.radius * std::cbrt(random.unit());
  if (cone)
    start = unit_or({direction.x, 0, direction.z}, {1, 0, 0}) * emitter.radius *
            std::sqrt(random.unit());
  if (emitter.shape == EmitterShape::Box) {
    start = (glm::vec3{random.unit(), random.unit(), random.unit()} - 0.5F) * emitter.box;
    direction = {0, 1, 0};
  }
  const auto age = static_cast<float>(lives - generation);
  const float seconds = age * emitter.lifetime;
  return {glm::vec3(transform * glm::vec4(start + direction * emitter.speed * seconds, 1)) +
              emitter.acceleration * seconds * seconds / 2.0F,
          age, emitter.spin ? random.unit() * kTurn : 0};
}

// Interpolates between stops that are spread evenly over a particle's life.
template <typename T>
T over_life(const std::vector<T>& stops, float age) {
  if (stops.empty()) return T(1);
  const float place = age * static_cast<float>(stops.size() - 1);
  const auto first = static_cast<std::size_t>(place);
  return glm::mix(stops[first], stops[std::min(first + 1, stops.size() - 1)],
                  place - std::floor(place));
}

// Lower keys are drawn first.
float sort_key(const Particle& particle, ParticleSort sort, const Camera& camera) {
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

// The emitter's quads at that time, in world space, in their sort order.
Mesh particle_mesh(const Emitter& emitter, const glm::mat4& transform, float time,
                   const Camera& camera) {
  std::vector<Particle> particles;
  particles.reserve(emitter.count);
  for (std::uint32_t i = 0; i < emitter.count; ++i)
    particles.push_back(particle_at(emitter, transform, time, i));
  std::ranges::stable_sort(particles, [&](const Particle& a, const Particle& b) {
    return std::strong_order(sort_key(a, emitter.sort, camera), sort_key(b, emitter.sort, camera)) <
           0;
  });

  const glm::mat3 axes = basis_of({}, camera.forward, camera.up);
  Mesh mesh;
  for (const Particle& particle : particles) {
    const glm::vec3 right = axes * glm::vec3(std::cos(particle.angle), std::sin(particle.angle), 0);
    const glm::vec3 up = glm::cross(axes[2], right);
    const std::uint32_t first = mesh.vertex_count();
    for (const glm::vec2 uv : {glm::vec2(0, 0), {0, 1}, {1, 1}, {1, 0}}) {
      const glm::vec2 offset = (uv - 0.5F) * over_life(emitter.size, particle.age);
      mesh[Attribute::Position].emplace_back(particle.position + right * offset.x + up * offset.y,
                                             1);
      mesh[Attribute::Normal].emplace_back(-axes[2], 1);
      mesh[Attribute::Tangent].emplace_back(right, -1);
      mesh[Attribute::Color].push_back(over_life(emitter.color, particle.age));
      mesh[Attribute::Uv0].emplace_back(uv, 0, 1);
    }
    mesh.indices.insert(mesh.indices.end(),
                        {first, first + 1, first + 2, first, first + 2, first + 3});
  }
  return mesh;
}

void add_particles(const Object& object, const Scene& scene, const Camera& camera,
                   std::vector<DrawItem>& items) {
  const auto mesh = std::make_shared<Mesh>(
      particle_mesh(*object.particles, object.transform, scene.time, camera));
  for (const Submesh& submesh : object.submeshes) items.push_back({mesh, submesh.material});
}

}  // namespace

extern const RendererKind kParticleRenderer{
    "ParticleSystemRenderer", [](const Object& object) { return object.particles.has_value(); },
    add_particles};

}  // namespace impasto
