#include "particle_modules.h"

#include <fmt/core.h>

#include <glm/gtc/matrix_transform.hpp>

#include "curve_reader.h"
#include "impasto/limits.h"

namespace impasto {
namespace {

// The module if it is on; else absent.
Field enabled(const Field& fields, std::string_view module) {
  return fields[module]["enabled"].flag() ? fields[module] : Field();
}

// Three curves whose keys are a prefix and an axis.
ParticleCurves axes_of(const Field& module, const std::string& prefix = "") {
  const auto curve = [&](char axis) {
    return read_particle_curve(
        module[prefix + (prefix.empty() ? axis : static_cast<char>(axis - 'a' + 'A'))]);
  };
  return {curve('x'), curve('y'), curve('z')};
}

// A size has one curve for all axes, unless they are separate.
ParticleCurves sizes_of(const Field& x, const Field& y, const Field& z, bool separate) {
  if (!separate) return {read_particle_curve(x, 1)};
  return {read_particle_curve(x, 1), read_particle_curve(y, 1), read_particle_curve(z, 1)};
}

// An angle is about z alone, unless the axes are separate.
ParticleCurves angles_of(const Field& x, const Field& y, const Field& z, bool separate) {
  return {read_particle_curve(separate ? x : Field()), read_particle_curve(separate ? y : Field()),
          read_particle_curve(z)};
}

void read_main(const Field& fields, ParticleSystem& system) {
  const Field main = fields["InitialModule"];
  system.plays = fields["playOnAwake"].flag(true);
  system.looping = fields["looping"].flag(true);
  system.prewarm = fields["prewarm"].flag();
  system.duration = fields["lengthInSec"].number(5, 0.01F, 1e5F);
  system.speed = fields.either("simulationSpeed", "speed").number(1, 1e-4F, 100);
  system.start_delay = read_particle_curve(fields["startDelay"]);
  // A system that really fills a larger room must pass the limit, and be refused.
  system.max_particles = main["maxNumParticles"].integer(1000, 0, limits::kMaxSceneParticles + 1);
  system.start_lifetime = read_particle_curve(main["startLifetime"], 5);
  system.start_speed = read_particle_curve(main["startSpeed"], 5);
  system.start_color = read_particle_gradient(main["startColor"]);
  system.start_size =
      sizes_of(main["startSize"], main["startSizeY"], main["startSizeZ"], main["size3D"].flag());
  system.start_rotation = angles_of(main["startRotationX"], main["startRotationY"],
                                    main["startRotation"], main["rotation3D"].flag());
  system.flip_rotation = main["randomizeRotationDirection"].number();
  system.gravity_modifier = read_particle_curve(main["gravityModifier"]);
  if (main["inheritVelocity"].flag())
    system.inherit_velocity = {read_particle_curve(main["inheritVelocity"])};  // Before 5.3.
}

ParticleCurve between(const Field& low, const Field& high) {
  ParticleCurve curve(low.number());
  curve.high = std::max(high.number(), curve.low);
  return curve;
}

EmissionModule read_emission(const Field& module) {
  constexpr int kOldBursts = 4;
  EmissionModule emission{read_particle_curve(module.either("rateOverTime", "rate"), 10),
                          read_particle_curve(module["rateOverDistance"])};
  // Before 5.5 there was one rate, of either kind.
  if (module["rate"] && module["m_Type"].flag())
    std::swap(emission.over_time, emission.over_distance);
  for (const Field& burst : module["m_Bursts"].children()) {
    emission.bursts.push_back({burst["time"].number(0, 0, 1e9F),
                               burst["countCurve"] ? read_particle_curve(burst["countCurve"])
                                                   : between(burst["minCount"], burst["maxCount"]),
                               burst["cycleCount"].integer(1, 0, INT32_MAX),
                               burst["repeatInterval"].number(0.01F, 1e-4F, 1e9F),
                               burst["probability"].number(1)});
  }
  for (int i = 0; i < kOldBursts && module["cnt0"]; ++i) {
    const auto numbered = [&](const char* key) { return module[fmt::format("{}{}", key, i)]; };
    emission.bursts.push_back(
        {numbered("time").number(0, 0, 1e9F), between(numbered("cnt"), numbered("cntmax"))});
  }
  // The list keeps bursts that were taken out.
  emission.bursts.resize(std::min<std::size_t>(
      emission.bursts.size(), module["m_BurstCount"].integer(INT32_MAX, 0, INT32_MAX)));
  return emission;
}

ShapeModule read_shape(const Field& module) {
  using enum ShapeModule::Kind;
  // By Unity's numbers. The last two are a sprite and a sprite renderer.
  constexpr std::array kKinds = {
      Sphere,       Sphere,     Hemisphere, Hemisphere, Cone,      Box,       MeshVertices,
      Cone,         ConeVolume, ConeVolume, Circle,     Circle,    Edge,      MeshVertices,
      MeshVertices, BoxShell,   BoxEdge,    Donut,      Rectangle, Rectangle, Rectangle};
  const int type = module["type"].integer(4, 0, kKinds.size() - 1);
  const bool is_old_shell = type == 1 || type == 3 || type == 7 || type == 9 || type == 11;
  const auto value_of = [](const Field& field, float otherwise) {
    return (field.is_map() ? field["value"] : field).number(otherwise);
  };
  ShapeModule shape{
      .kind = kKinds.at(type),
      .radius = value_of(module["radius"], 1),
      .donut_radius = module["donutRadius"].number(0.2F),
      .thickness = is_old_shell ? 0 : module["radiusThickness"].number(1, 0, 1),
      .angle = glm::radians(module["angle"].number(25, 0, 90)),
      .length = module["length"].number(5),
      .arc = glm::radians(value_of(module["arc"], 360)),
      .box_thickness = module["boxThickness"].vec3(),
      .random_direction = module.either("randomDirectionAmount", "randomDirection").number(0, 0, 1),
      .spherical_direction = module["sphericalDirectionAmount"].number(0, 0, 1),
      .random_position = module["randomPositionAmount"].number(),
      .aligns_to_direction = module["alignToDirection"].flag(),
      .normal_offset = module["m_MeshNormalOffset"].number(),
      .uses_mesh_colors = module["m_UseMeshColors"].flag(true)};
  const bool is_mesh = shape.kind == MeshVertices,
             is_box = shape.kind == Box || shape.kind == BoxShell || shape.kind == BoxEdge;
  if (is_mesh)
    shape.kind = std::array{MeshVertices, MeshEdges, MeshTriangles}.at(
        module["placementMode"].integer(0, 0, 2));
  const Field sweep = module[is_mesh ? "m_MeshSpawn" : shape.kind == Edge ? "radius" : "arc"];
  // An arc's speed is in whole turns a second, and an edge's in units.
  const float length = is_mesh ? 1 : shape.kind == Edge ? 2 * shape.radius : shape.arc / kTurn;
  shape.sweep = {sweep["mode"].choice(Sweep::Mode::Random, Sweep::Mode::BurstSpread),
                 sweep["spread"].number(0, 0, 1),
                 read_particle_curve(sweep["speed"], 1).at(0.5F, 0.5F) / std::max(length, 1e-4F)};
  const glm::vec3 old_box(module["boxX"].number(1), module["boxY"].number(1),
                          module["boxZ"].number(1));
  shape.transform = glm::scale(glm::translate(glm::mat4(1), module["m_Position"].vec3()) *
                                   euler_rotation(module["m_Rotation"].vec3()),
                               module["m_Scale"].vec3(is_box ? old_box : glm::vec3(1)));
  return shape;
}

NoiseModule read_noise(const Field& module) {
  const bool separate = module["separateAxes"].flag();
  NoiseModule noise{
      .strength = sizes_of(module["strength"], module["strengthY"], module["strengthZ"], separate),
      .scroll_speed = read_particle_curve(module["scrollSpeed"]),
      .position_amount = read_particle_curve(module["positionAmount"], 1),
      .rotation_amount = read_particle_curve(module["rotationAmount"]),
      .size_amount = read_particle_curve(module["sizeAmount"]),
      .frequency = module["frequency"].number(0.5F, 1e-4F, 1e4F),
      .octave_multiplier = module["octaveMultiplier"].number(0.5F, 0, 1),
      .octave_scale = module["octaveScale"].number(2, 1, 4),
      .octaves = module["octaves"].integer(1, 1, 4),
      .damping = module["damping"].flag(true)};
  if (module["remapEnabled"].flag())
    noise.remap = sizes_of(module["remap"], module["remapY"], module["remapZ"], separate);
  return noise;
}

void read_movement(const Field& fields, ParticleSystem& system) {
  if (const Field m = enabled(fields, "VelocityModule")) {
    system.velocity = {axes_of(m),
                       axes_of(m, "orbital"),
                       axes_of(m, "orbitalOffset"),
                       read_particle_curve(m["radial"]),
                       read_particle_curve(m["speedModifier"], 1),
                       m["inWorldSpace"].flag()};
  }
  if (const Field m = enabled(fields, "ForceModule"))
    system.force = {axes_of(m), m["inWorldSpace"].flag(), m["randomizePerFrame"].flag()};
  if (const Field m = enabled(fields, "ClampVelocityModule")) {
    system.limit = {m["separateAxis"].flag()
                        ? axes_of(m)
                        : ParticleCurves{read_particle_curve(m["magnitude"], 1)},
                    read_particle_curve(m["drag"]),
                    m["dampen"].number(0, 0, 1),
                    m["inWorldSpace"].flag(),
                    m["multiplyDragByParticleSize"].flag(true),
                    m["multiplyDragByParticleVelocity"].flag(true)};
  }
  if (const Field m = enabled(fields, "InheritVelocityModule"))
    system.inherit_velocity = {read_particle_curve(m["m_Curve"])};
  if (const Field m = enabled(fields, "NoiseModule")) system.noise = read_noise(m);
  if (const Field m = enabled(fields, "CollisionModule")) {
    system.collision = {.dampen = read_particle_curve(m.either("m_Dampen", "dampen")),
                        .bounce = read_particle_curve(m.either("m_Bounce", "bounce"), 1),
                        .lifetime_loss = read_particle_curve(
                            m.either("m_EnergyLossOnCollision", "energyLossOnCollision")),
                        .least_speed = m["minKillSpeed"].number(),
                        .most_speed = m["maxKillSpeed"].number(10000),
                        .radius_scale = m["radiusScale"].number(m["particleRadius"] ? 0 : 1)};
  }
}

TextureSheetModule read_sheet(const Field& module) {
  using Rows = TextureSheetModule::Rows;
  constexpr int kMostTiles = 4096;
  const Rows one_row =
      static_cast<Rows>(1 + module.either("rowMode", "randomRow").integer(1, 0, 2));
  return {
      .tiles = {module["tilesX"].integer(1, 1, kMostTiles),
                module["tilesY"].integer(1, 1, kMostTiles)},
      .timing = module["timeMode"].choice(TextureSheetModule::Timing::Lifetime,
                                          TextureSheetModule::Timing::FramesPerSecond),
      .frame = {read_particle_curve(module["frameOverTime"]), module["speedRange"].vec2({0, 1})},
      .start_frame = read_particle_curve(module["startFrame"]),
      .cycles = module["cycles"].number(1),
      .frames_per_second = module["fps"].number(30),
      .rows = module["animationType"].flag() ? one_row : Rows::Whole,
      .row = module["rowIndex"].integer(0, 0, kMostTiles)};
}

TrailModule read_trails(const Field& module) {
  return {.ribbon = module["mode"].flag(),
          .ribbon_count = module["ribbonCount"].integer(1, 1, INT32_MAX),
          .ratio = module["ratio"].number(1),
          .min_vertex_distance = module["minVertexDistance"].number(0.2F),
          .lifetime = read_particle_curve(module["lifetime"], 1),
          .width = read_particle_curve(module["widthOverTrail"], 1),
          .color_over_life = read_particle_gradient(module["colorOverLifetime"]),
          .color_over_trail = read_particle_gradient(module["colorOverTrail"]),
          .dies_with_particle = module["dieWithParticles"].flag(true),
          .size_affects_width = module["sizeAffectsWidth"].flag(true),
          .size_affects_lifetime = module["sizeAffectsLifetime"].flag(),
          .inherits_color = module["inheritParticleColor"].flag(true),
          .mapping = module["textureMode"].choice(StripMapping::Stretch, StripMapping::Static)};
}

CustomData read_custom_data(const Field& module, int index) {
  const std::int64_t mode =
      module[fmt::format("mode{}", index)].integer();  // 1 is a vector, and 2 a colour.
  CustomData data;
  for (int c = 0; c < 4 && mode == 1; ++c)
    data.components.at(c) = read_particle_curve(module[fmt::format("vector{}_{}", index, c)]);
  if (mode == 2) data.color = read_particle_gradient(module[fmt::format("color{}", index)]);
  return data;
}

void read_appearance(const Field& fields, ParticleSystem& system) {
  const auto sizes = [](const Field& m) {
    return sizes_of(m["curve"], m["y"], m["z"], m["separateAxes"].flag());
  };
  const auto angles = [](const Field& m) {
    return angles_of(m["x"], m["y"], m["curve"], m["separateAxes"].flag());
  };
  const auto range = [](const Field& m) { return m["range"].vec2({0, 1}); };
  if (const Field m = enabled(fields, "SizeModule")) system.size_over_life = sizes(m);
  if (const Field m = enabled(fields, "SizeBySpeedModule"))
    system.size_by_speed = {sizes(m), range(m)};
  if (const Field m = enabled(fields, "RotationModule")) system.spin_over_life = angles(m);
  if (const Field m = enabled(fields, "RotationBySpeedModule"))
    system.spin_by_speed = {angles(m), range(m)};
  if (const Field m = enabled(fields, "ColorModule"))
    system.color_over_life = read_particle_gradient(m["gradient"]);
  if (const Field m = enabled(fields, "ColorBySpeedModule"))
    system.color_by_speed = {read_particle_gradient(m["gradient"]), range(m)};
  if (const Field m = enabled(fields, "UVModule"); m && !m["mode"].flag())
    system.texture_sheet = read_sheet(m);
  if (const Field m = enabled(fields, "TrailModule")) system.trails = read_trails(m);
  if (const Field m = enabled(fields, "CustomDataModule"))
    system.custom_data = {read_custom_data(m, 0), read_custom_data(m, 1)};
}

}  // namespace

ParticleSystem read_particle_modules(const Field& fields) {
  ParticleSystem system;
  read_main(fields, system);
  // These two are on in a new system, and so in a file that does not mention them.
  if (fields["EmissionModule"]["enabled"].flag(true))
    system.emission = read_emission(fields["EmissionModule"]);
  if (fields["ShapeModule"]["enabled"].flag(true)) system.shape = read_shape(fields["ShapeModule"]);
  read_movement(fields, system);
  read_appearance(fields, system);
  return system;
}

RendererModule read_particle_renderer(const Field& fields) {
  using Mode = RendererModule::Mode;
  RendererModule module{
      .mode = fields["m_RenderMode"].choice(Mode::Billboard, Mode::None),
      .alignment = fields["m_RenderAlignment"].choice(RendererModule::Alignment::View,
                                                      RendererModule::Alignment::Velocity),
      .sort = fields["m_SortMode"].choice(ParticleSort::None, ParticleSort::DepthReverse),
      .min_size = fields["m_MinParticleSize"].number(),
      .max_size = fields["m_MaxParticleSize"].number(0.5F),
      .length_scale = fields["m_LengthScale"].number(2),
      .velocity_scale = fields["m_VelocityScale"].number(),
      .normal_direction = fields["m_NormalDirection"].number(1, 0, 1),
      .pivot = fields["m_Pivot"].vec3(),
      .flip = fields["m_Flip"].vec3(),
      .allows_roll = fields["m_AllowRoll"].flag(true),
      .applies_color_space = fields["m_ApplyActiveColorSpace"].flag()};
  // Meshes had no alignment before 2017, and kept to their system.
  if (module.mode == Mode::Mesh && !fields["m_RenderAlignment"])
    module.alignment = RendererModule::Alignment::Local;
  if (fields["m_UseCustomVertexStreams"].flag()) {
    const std::string streams = fields["m_VertexStreams"].bytes();
    module.streams.assign(streams.begin(), streams.end());
  }
  return module;
}

}  // namespace impasto
