#include "particle_meshes.h"

#include <fmt/core.h>

#include <glm/gtx/euler_angles.hpp>

#include "color.h"
#include "fail.h"
#include "impasto/limits.h"
#include "particle_streams.h"

namespace impasto {
namespace {

using RenderMode = RendererModule::Mode;
using Alignment = RendererModule::Alignment;

class ParticleMesher {
 public:
  ParticleMesher(const ParticleSystem& system, const Viewpoint& viewpoint, bool decodes)
      : system_(system), module_(system.renderer), viewpoint_(viewpoint), decodes_(decodes) {}

  Mesh mesh;

  void add(const Particle& particle) {
    switch (module_.mode) {
      case RenderMode::None: return;
      case RenderMode::Mesh: return add_copy(particle);
      case RenderMode::Stretched: return add_stretched(particle);
      default: return add_billboard(particle);
    }
  }

 private:
  // The way from the eye to a place.
  glm::vec3 sight_of(const glm::vec3& place) const {
    const glm::vec4 eye = viewpoint_.eye();
    return place * eye.w - glm::vec3(eye);
  }

  // The axes that the particle has before its own rotation.
  glm::mat3 axes_of(const Particle& particle) const {
    const Camera& camera = viewpoint_.camera;
    const glm::vec3 up = module_.allows_roll ? camera.up : glm::vec3(0, 1, 0);
    if (module_.mode == RenderMode::Horizontal) return basis_of({}, {0, -1, 0}, {0, 0, 1});
    if (module_.mode == RenderMode::Vertical)
      return basis_of({}, camera.forward * glm::vec3(1, 0, 1), {0, 1, 0});
    if (particle.birth.direction != glm::vec3(0))
      return basis_of({}, particle.birth.direction, {0, 1, 0});
    switch (module_.alignment) {
      case Alignment::World: return glm::mat3(1);
      case Alignment::Local: return rotation_of(system_.transform);
      case Alignment::Facing: return basis_of({}, sight_of(particle.motion.position), up);
      case Alignment::Velocity: return basis_of({}, particle.motion.velocity, {0, 1, 0});
      default: return basis_of({}, camera.forward, up);
    }
  }

  // The size in the world, within Min and Max Particle Size. Those hold the longer side.
  glm::vec2 bounded_size(const Particle& particle) const {
    const glm::vec2 size = particle.size * scale_;
    const float longer = std::max(std::abs(size.x), std::abs(size.y));
    const Camera& camera = viewpoint_.camera;
    const float width =
        viewpoint_.aspect *
        viewpoint_.height_at(glm::dot(particle.motion.position - camera.position, camera.forward));
    if (!viewpoint_.placed || longer == 0 || std::isinf(module_.max_size)) return size;
    return size *
           std::max(std::min(std::max(longer, module_.min_size * width), module_.max_size * width),
                    0.0F) /
           longer;
  }

  void add_vertex(const Particle& particle, const glm::vec3& position, const glm::vec3& normal,
                  const glm::vec4& tangent, const glm::vec4& tint = glm::vec4(1)) {
    mesh[Attribute::Position].emplace_back(position, 1);
    mesh[Attribute::Normal].emplace_back(normal, 1);
    mesh[Attribute::Tangent].push_back(tangent);
    mesh[Attribute::Color].push_back(in_color_space(particle.color * tint, decodes_));
  }

  // `right` and `up` are unit vectors, along which u and v run.
  void add_quad(const Particle& particle, const glm::vec3& centre, const glm::vec3& right,
                const glm::vec3& up, glm::vec2 size) {
    const ParticleStreams streams(system_, particle, 0);
    const std::uint32_t first = mesh.vertex_count();
    const glm::vec3 facing = glm::cross(up, right);
    for (const glm::vec2 uv : {glm::vec2(0, 0), {0, 1}, {1, 1}, {1, 0}}) {
      const glm::vec2 offset = (uv - 0.5F) * size;
      const glm::vec3 outwards = unit_or(right * offset.x + up * offset.y, {});
      streams.append(uv, mesh.vertex_count() - first, mesh);
      add_vertex(particle, centre + right * offset.x + up * offset.y,
                 unit_or(glm::mix(outwards, facing, module_.normal_direction), facing),
                 {right, -1});
    }
    mesh.indices.insert(mesh.indices.end(),
                        {first, first + 1, first + 2, first, first + 2, first + 3});
  }

  void add_billboard(const Particle& particle) {
    const bool is_free = module_.mode == RenderMode::Billboard;
    // A positive angle turns a billboard clockwise.
    const glm::vec3 angles =
        -particle.motion.rotation * (is_free ? glm::vec3(1) : glm::vec3(0, 0, 1));
    const glm::mat3 axes =
        axes_of(particle) * glm::mat3(glm::eulerAngleYXZ(angles.y, angles.x, angles.z));
    // A horizontal or vertical billboard has its size across its corners.
    const glm::vec2 size = bounded_size(particle) * (is_free ? 1 : glm::one_over_root_two<float>());
    add_quad(particle, particle.motion.position + axes * (module_.pivot * glm::vec3(size, size.x)),
             axes[0], axes[1], size);
  }

  // The quad trails behind the particle, with u = 0 at its head.
  void add_stretched(const Particle& particle) {
    const Motion& motion = particle.motion;
    const glm::vec2 size = bounded_size(particle);
    const float length =
        size.y * module_.length_scale + glm::length(motion.velocity) * module_.velocity_scale;
    const glm::vec3 back = -unit_or(motion.velocity, {}) * glm::sign(length);
    const glm::vec3 across = unit_or(glm::cross(sight_of(motion.position), back), {});
    const glm::vec3 shift = across * module_.pivot.x * size.x - back * module_.pivot.y * size.y;
    add_quad(particle, motion.position + back * std::abs(length) / 2.0F + shift, back, across,
             {std::abs(length), size.x});
  }

  void add_copy(const Particle& particle) {
    if (module_.meshes.empty()) return;
    const std::size_t index =
        random_for(particle.birth.seed, Use::Mesh).bits() % module_.meshes.size();
    const Mesh& source = *module_.meshes[index];
    if (mesh.primitive_count() + source.primitive_count() > limits::kMaxParticleTriangles)
      fail({},
           fmt::format("its meshes are over the limit of {} triangles",
                       limits::kMaxParticleTriangles),
           "limit");
    const glm::vec3& angles = particle.motion.rotation;
    const glm::mat3 axes =
        axes_of(particle) * glm::mat3(glm::eulerAngleYXZ(angles.y, angles.x, angles.z));
    const glm::vec3 size = particle.size * scale_;
    const glm::vec3 pivot = module_.pivot * extents_[index];
    const ParticleStreams streams(system_, particle, index);
    for (const std::uint32_t corner : source.indices)
      mesh.indices.push_back(mesh.vertex_count() + corner);
    for (std::uint32_t v = 0; v < source.vertex_count(); ++v) {
      const auto value = [&](Attribute a) {
        return source[a].empty() ? default_value(a) : source[a][v];
      };
      streams.append(value(Attribute::Uv0), v, mesh);
      add_vertex(particle,
                 particle.motion.position +
                     axes * ((glm::vec3(value(Attribute::Position)) + pivot) * size),
                 axes * glm::vec3(value(Attribute::Normal)),
                 {axes * glm::vec3(value(Attribute::Tangent)), value(Attribute::Tangent).w},
                 value(Attribute::Color));
    }
  }

  std::vector<glm::vec3> mesh_extents() const {
    std::vector<glm::vec3> extents;
    for (const auto& source : module_.meshes) {
      const Bounds bounds = bounds_of(*source);
      extents.push_back(bounds.empty() ? glm::vec3(0) : bounds.high - bounds.low);
    }
    return extents;
  }

  const ParticleSystem& system_;
  const RendererModule& module_;
  const Viewpoint& viewpoint_;
  const bool decodes_;
  const glm::vec3 scale_ = scale_of(system_.transform);
  const std::vector<glm::vec3> extents_ = mesh_extents();
};

// `share` is the place along the trail, from its head.
StripPoint trail_point(const ParticleSystem& system, const Particle& particle,
                       const glm::vec3& position, float share) {
  const TrailModule& module = *system.trails;
  const glm::vec3 draws = random_for(particle.birth.seed + 1, Use::Trail).in_cube();
  return {position,
          module.width.at(share, draws.x) * (module.size_affects_width ? particle.size.x : 1) *
              scale_of(system.transform).x,
          module.color_over_life.at(particle.motion.life, draws.y) *
              module.color_over_trail.at(share, draws.z) *
              (module.inherits_color ? particle.color : glm::vec4(1))};
}

}  // namespace

Mesh particle_mesh(const ParticleSystem& system, std::span<const Particle* const> particles,
                   const Viewpoint& viewpoint, bool decodes) {
  ParticleMesher mesher(system, viewpoint, decodes);
  for (const Particle* particle : particles) mesher.add(*particle);
  return std::move(mesher.mesh);
}

Mesh trail_mesh(const ParticleSystem& system, std::span<const Particle> particles,
                const Viewpoint& viewpoint, bool decodes) {
  Mesh mesh;
  if (!system.trails) return mesh;
  // `owner_of` gives the particle that each point of the path takes its size and colour from.
  const auto add = [&](const std::vector<glm::vec3>& path, const auto& owner_of) {
    const std::vector<float> shares = shares_along(path);
    std::vector<StripPoint> points;
    for (std::size_t i = 0; i < path.size(); ++i)
      points.push_back(trail_point(system, owner_of(i), path[i], shares[i]));
    add_strip(mesh, points, {.mapping = system.trails->mapping, .linear_colors = decodes},
              viewpoint.eye());
  };
  for (const Particle& particle : particles)
    add(particle.trail, [&](std::size_t) -> const Particle& { return particle; });
  // With several ribbons, each takes every so many of the particles, from the youngest.
  const std::size_t ribbons = system.trails->ribbon ? system.trails->ribbon_count : 0;
  for (std::size_t first = 0; first < std::min(ribbons, particles.size()); ++first) {
    const auto owner_of = [&](std::size_t i) -> const Particle& {
      return particles[particles.size() - 1 - first - i * ribbons];
    };
    std::vector<glm::vec3> path;
    while (first + path.size() * ribbons < particles.size())
      path.push_back(owner_of(path.size()).motion.position);
    add(path, owner_of);
  }
  return mesh;
}

}  // namespace impasto
