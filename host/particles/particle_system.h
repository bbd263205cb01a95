// The settings of a particle system, by Unity's modules. A module that is off is absent. Angles are
// in radians, and times in the system's own seconds, which `speed` scales.
#pragma once

#include "colliders.h"
#include "impasto/scene.h"
#include "particle_values.h"
#include "random.h"
#include "strips.h"

namespace impasto {

/// How a shape chooses a place along its arc or its edge.
struct Sweep {
  enum class Mode : std::uint8_t { Random, Loop, PingPong, BurstSpread };
  Mode mode = Mode::Random;
  float spread = 0;  ///< Places are multiples of this share, unless it is 0.
  float speed = 1;   ///< In lengths a second.
};

/// A cone, box or rectangle emits along +Z, and an edge along +Y.
struct ShapeModule {
  enum class Kind : std::uint8_t {
    Point,
    Sphere,
    Hemisphere,
    Cone,
    ConeVolume,
    Box,
    BoxShell,
    BoxEdge,
    Circle,
    Edge,
    Donut,
    Rectangle,
    MeshVertices,
    MeshEdges,
    MeshTriangles
  };
  Kind kind = Kind::Point;
  float radius = 1, donut_radius = 0.2F;
  float thickness = 1;  ///< The share of the radius that emits, from the outside in.
  float angle = 0, length = 5, arc = kTurn;
  glm::vec3 box_thickness{0};
  Sweep sweep;
  glm::mat4 transform{1};  ///< To the system's space.
  float random_direction = 0, spherical_direction = 0, random_position = 0;
  bool aligns_to_direction = false;

  std::shared_ptr<const Mesh> mesh;  ///< Of triangles; set it with `set_shape_mesh`.
  std::vector<float> areas;          ///< The running total of its triangles' areas.
  float normal_offset = 0;
  bool uses_mesh_colors = true;
};

struct Burst {
  float time = 0;
  ParticleCurve count{30};
  int cycles = 1;  ///< 0 repeats it for as long as the system's duration.
  float interval = 0.01F, probability = 1;
};

struct EmissionModule {
  ParticleCurve over_time, over_distance;
  std::vector<Burst> bursts;
};

/// Vectors are in the system's space, unless `in_world`.
struct VelocityModule {
  ParticleCurves linear, orbital, orbital_offset;
  ParticleCurve radial, speed_modifier{1};
  bool in_world = false;
};

struct ForceModule {
  ParticleCurves force;
  bool in_world = false, random_each_frame = false;
};

struct LimitModule {
  ParticleCurves limit;  ///< Of the speed, or with three curves along each axis.
  ParticleCurve drag;
  float dampen = 0;  ///< The share of the excess that is lost in a thirtieth of a second.
  bool in_world = false, drag_by_size = true, drag_by_speed = true;
};

struct InheritVelocityModule {
  ParticleCurve share;
};

struct NoiseModule {
  ParticleCurves strength{1};
  std::optional<ParticleCurves> remap;
  ParticleCurve scroll_speed, position_amount{1}, rotation_amount, size_amount;
  float frequency = 0.5F, octave_multiplier = 0.5F, octave_scale = 2;
  int octaves = 1;
  bool damping = true;  ///< The strength does not grow with the frequency.
};

/// A module whose curves take the particle's speed, from `range.x` to `range.y`, for their time.
template <typename Value>
struct BySpeed {
  Value value;
  glm::vec2 range{0, 1};

  float time_at(float speed) const {
    return glm::clamp((speed - range.x) / std::max(range.y - range.x, 1e-6F), 0.0F, 1.0F);
  }
};

struct TextureSheetModule {
  enum class Timing : std::uint8_t { Lifetime, Speed, FramesPerSecond };
  enum class Rows : std::uint8_t { Whole, Custom, Random, ByMesh };
  glm::ivec2 tiles{1};
  Timing timing = Timing::Lifetime;
  BySpeed<ParticleCurve> frame;  ///< As a share of the frames, as is `start_frame`.
  ParticleCurve start_frame;
  float cycles = 1, frames_per_second = 30;
  Rows rows = Rows::Whole;
  int row = 0;  ///< From the top.
};

struct CollisionModule {
  std::vector<glm::vec4> planes;           ///< Each a unit normal, and the distance along it.
  std::shared_ptr<const Colliders> world;  ///< May be null.
  ParticleCurve dampen, bounce{1}, lifetime_loss;
  float least_speed = 0, most_speed = 10000;  ///< A particle that leaves a hit at another dies.
  float radius_scale = 1;
};

struct TrailModule {
  bool ribbon = false;  ///< Joins the particles by their age, in place of a trail behind each.
  int ribbon_count = 1;
  float ratio = 1, min_vertex_distance = 0.2F;
  ParticleCurve lifetime{1}, width{1};  ///< The lifetime is a share of the particle's.
  ParticleGradient color_over_life, color_over_trail;
  bool dies_with_particle = true, size_affects_width = true, size_affects_lifetime = false;
  bool inherits_color = true;
  StripMapping mapping = StripMapping::Stretch;
};

/// One of the two vectors of the Custom Data module.
struct CustomData {
  std::array<ParticleCurve, 4> components;
  std::optional<ParticleGradient> color;  ///< In place of the components.
};

/// What makes a system a sub-emitter: it emits from the particles of another.
struct Trigger {
  enum class Event : std::uint8_t { Birth, Collision, Death };
  /// Bits of `inherits`, as Unity saves them.
  enum Inherits : std::uint8_t {
    kColor = 1,
    kSize = 2,
    kRotation = 4,
    kLifetime = 8,
    kDuration = 16
  };
  std::size_t parent = 0;  ///< In the effect. No chain of parents leads round in a circle.
  Event event = Event::Birth;
  int inherits = 0;
  float probability = 1;
};

struct RendererModule {
  enum class Mode : std::uint8_t { Billboard, Stretched, Horizontal, Vertical, Mesh, None };
  enum class Alignment : std::uint8_t { View, World, Local, Facing, Velocity };
  Mode mode = Mode::Billboard;
  Alignment alignment = Alignment::View;
  ParticleSort sort = ParticleSort::None;
  float min_size = 0, max_size = 0.5F;  ///< As shares of the view's width.
  float length_scale = 2, velocity_scale = 0;
  float normal_direction = 1;  ///< 1 makes normals face the camera, and 0 point to the corners.
  glm::vec3 pivot{0}, flip{0};
  bool allows_roll = true, applies_color_space = true;
  std::vector<std::shared_ptr<const Mesh>> meshes;  ///< Of triangles. Each particle takes one.
  std::vector<std::uint8_t> streams;                ///< Unity's numbers; none for the usual ones.
};

struct ParticleSystem {
  std::uint64_t seed = 0;
  /// From the system's space to the world, with the scale that its scaling mode lets particles
  /// have.
  glm::mat4 transform{1};
  bool plays = true;  ///< A sub-emitter plays when its parent does, whatever this says.
  bool looping = true, prewarm = false;
  float duration = 5, speed = 1;
  std::uint32_t max_particles = 1000;
  ParticleCurve start_delay, start_lifetime{5}, start_speed{5}, gravity_modifier;
  ParticleCurves start_size{1}, start_rotation;
  float flip_rotation = 0;  ///< The share of particles that turn the other way.
  ParticleGradient start_color;
  glm::vec3 gravity{0, -9.81F, 0};  ///< In the world.

  EmissionModule emission;
  ShapeModule shape;
  /// A scene file's emitter, which takes the place of the two modules above.
  std::optional<Emitter> steady;
  std::vector<Trigger> triggers;
  std::vector<std::size_t> sub_emitters;  ///< The systems that have a trigger from this one.

  std::optional<VelocityModule> velocity;
  std::optional<ForceModule> force;
  std::optional<LimitModule> limit;
  std::optional<InheritVelocityModule> inherit_velocity;
  std::optional<NoiseModule> noise;
  std::optional<CollisionModule> collision;
  std::optional<ParticleCurves> size_over_life, spin_over_life;
  std::optional<ParticleGradient> color_over_life;
  std::optional<BySpeed<ParticleCurves>> size_by_speed, spin_by_speed;
  std::optional<BySpeed<ParticleGradient>> color_by_speed;
  std::optional<TextureSheetModule> texture_sheet;
  std::optional<TrailModule> trails;
  std::array<CustomData, 2> custom_data;
  RendererModule renderer;
};

struct ParticleEffect {
  std::vector<ParticleSystem> systems;
};

}  // namespace impasto
