// Unity's particle systems, from their saved modules to their particles and their triangles.
#include "simulation.h"
#include "test_project.h"

namespace impasto::test {
namespace {

std::string constant(float value) { return fmt::format("{{minMaxState: 0, scalar: {}}}", value); }
// A straight line from 0 at birth to `value` at death.
std::string rising(float value) {
  return fmt::format(
      "{{minMaxState: 1, scalar: {}, maxCurve: {{m_Curve: [{{time: 0, value: 0, outSlope: 1}}, "
      "{{time: 1, value: 1, inSlope: 1}}]}}}}",
      value);
}
std::string burst(int count, const std::string& more = "") {
  return fmt::format("EmissionModule: {{rateOverTime: 0, m_Bursts: [{{countCurve: {}, {}}}]}}, ",
                     constant(static_cast<float>(count)), more);
}
std::string main_module(const std::string& fields) { return "InitialModule: {" + fields + "}, "; }
std::string module(const std::string& name, const std::string& fields) {
  return name + "Module: {enabled: 1, " + fields + "}, ";
}

const std::string kNoShape = "ShapeModule: {enabled: 0}, ",
                  kStill = main_module("startSpeed: 0") + kNoShape;

class UnityParticles : public UnityProject {
 protected:
  static std::string emitter(const std::string& system, const std::string& renderer = "",
                             int id = 10, const std::string& transform = "") {
    return game_object(
        id, "Fx",
        {{198, system}, {199, fmt::format("m_Materials: [{0}, {0}], {1}", kRed, renderer)}},
        transform);
  }
  std::vector<Particle> alive_in(const std::string& records, float time,
                                 std::size_t object = 0) const {
    const Scene scene = scene_of(records, {.time = time});
    return simulate(*scene.objects.at(object).effect, scene.objects[object].system, time);
  }
  std::vector<Particle> alive(const std::string& system, float time) const {
    return alive_in(emitter(system), time);
  }
  // The one particle of a burst from a point, which sets off along +Z.
  Particle lone(const std::string& modules, float time) const {
    return alive(burst(1) + kNoShape + modules, time).at(0);
  }
  Mesh mesh_of(const std::string& system, const std::string& renderer, float time = 0,
               std::size_t draw = 0) const {
    return *frame_of(flat_camera(9000, "Camera", "", 10) + emitter(system, renderer),
                     {.time = time})
                .draws()
                .at(draw)
                ->mesh;
  }
  static glm::vec3 extent_of(const Mesh& mesh) {
    return bounds_of(mesh).high - bounds_of(mesh).low;
  }
};

TEST_F(UnityParticles, EmissionFollowsItsTimeline) {
  const std::string ten = module("Emission", "rateOverTime: " + constant(10)),
                    two = main_module("startLifetime: 2");
  const std::tuple<const char*, std::string, float, std::size_t> cases[] = {
      {"a rate", ten + two, 1.05F, 10},
      {"a steady state", ten + two, 7.05F, 20},
      {"a day later", ten + two, 86400.05F, 20},
      {"a delay", "startDelay: 0.5, " + ten + two, 1.05F, 5},
      {"prewarmed", "prewarm: 1, " + ten + two, 0.05F, 20},
      {"twice as fast", "simulationSpeed: 2, " + ten + two, 0.525F, 10},
      {"past its end", "looping: 0, lengthInSec: 1, " + ten + two, 2.55F, 5},
      {"full", ten + main_module("maxNumParticles: 7"), 3, 7},
      {"not on awake", "playOnAwake: 0, " + ten, 1, 0},
      {"a rate's curve", "lengthInSec: 2, " + module("Emission", "rateOverTime: " + rising(100)),
       1.01F, 25},
      {"before a burst", burst(30, "time: 1"), 0.9F, 0},
      {"a burst's cycles", burst(30, "cycleCount: 3, repeatInterval: 0.5"), 2, 90},
      {"a burst in each loop", "lengthInSec: 1, " + burst(30) + two, 10.5F, 60},
      {"an unlikely burst", burst(30, "probability: 0"), 1, 0},
      {"Unity 5's burst",
       "EmissionModule: {rate: 0, cnt0: 12, time0: 0, cnt1: 30, m_BurstCount: 1}", 1, 12}};
  for (const auto& [name, system, time, count] : cases)
    EXPECT_EQ(alive(system, time).size(), count) << name;
}

TEST_F(UnityParticles, WithoutATimeTheBusiestMomentIsDrawn) {
  const std::string records =
      emitter("looping: 0, " + burst(30, "time: 2") + main_module("startLifetime: 1"));
  EXPECT_NEAR(frame_of(records).accounting.time, 2.5, 0.02);
  EXPECT_THAT(causes_of(frame_of(records)), HasSubstr("hold on average"));
  const std::string silent = emitter("playOnAwake: 0, " + burst(3));
  EXPECT_EQ(frame_of(silent).accounting.renderers.culled, 1U);
  EXPECT_EQ(frame_of(silent, {.activate = {"Fx"}}).accounting.renderers.drawn, 1U);
  Diagnostics ignored;
  EXPECT_EQ(plan_file(objects("fx.prefab", silent), {}, ignored).accounting.renderers.drawn, 1U);
}

TEST_F(UnityParticles, ASystemPastTheLimitIsLeftOutAtItsBusiest) {
  const Frame frame = frame_of(emitter(burst(5'000'000, "time: 1") +
                                       main_module("maxNumParticles: 100000000, startSpeed: 0")));
  EXPECT_EQ(frame.accounting.renderers.left_out, 1U);
  EXPECT_THAT(causes_of(frame), HasSubstr("over the limit"));
}

TEST_F(UnityParticles, RandomValuesSpanTheirRange) {
  const std::string flat = "{m_Curve: [{value: 0.25}]}";
  for (const std::string& size :
       {std::string("{minMaxState: 3, minScalar: 1, scalar: 4}"),
        "{minMaxState: 3, scalar: 4, maxCurve: {m_Curve: [{value: 1}]}, minCurve: " + flat + "}",
        "{minMaxState: 2, minScalar: 9, scalar: 4, maxCurve: {m_Curve: [{value: 1}]}, minCurve: " +
            flat + "}"}) {
    Bounds sizes;
    for (const Particle& particle : alive(burst(300) + main_module("startSize: " + size), 0))
      sizes.add(particle.size);
    EXPECT_NEAR(sizes.low.x, 1, 0.06) << size;
    EXPECT_NEAR(sizes.high.x, 4, 0.06) << size;
  }
}

TEST_F(UnityParticles, GradientsKeepColourAndAlphaApart) {
  const std::string keys =
      "key0: {r: 1, g: 0, b: 0, a: 0}, key1: {r: 0, g: 1, b: 0, a: 1}, ctime1: 65535, atime1: "
      "26214, m_NumColorKeys: 2, m_NumAlphaKeys: 2";
  const auto color = [&](const std::string& more) {
    return lone(module("Color", "gradient: {minMaxState: 1, maxGradient: {" + keys + more + "}}"),
                1)
        .color;
  };
  EXPECT_TRUE(is_near(color(""), {0.8F, 0.2F, 0, 0.5F}));
  EXPECT_TRUE(is_near(color(", m_Mode: 1"), {0, 1, 0, 1}));
}

TEST_F(UnityParticles, EachShapeEmitsFromItsOwnPlaces) {
  using Place = glm::vec3;
  const std::pair<const char*, bool (*)(Place)> cases[] = {
      {"type: 0, radius: {value: 2}, radiusThickness: 0",
       [](Place p) { return std::abs(glm::length(p) - 2) < 1e-4; }},
      {"type: 2", [](Place p) { return p.z >= 0 && glm::length(p) <= 1; }},
      {"type: 4, radius: 2", [](Place p) { return p.z == 0 && glm::length(p) <= 2; }},
      {"type: 8, angle: 0, length: 3",
       [](Place p) { return p.z >= 0 && p.z <= 3 && std::hypot(p.x, p.y) <= 1; }},
      {"type: 5, m_Scale: {x: 4, y: 0, z: 2}, m_Position: {y: 7}",
       [](Place p) { return std::abs(p.x) <= 2 && p.y == 7 && std::abs(p.z) <= 1; }},
      {"type: 15",
       [](Place p) {
         return std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) == 0.5F;
       }},
      {"type: 16", [](Place p) { return std::abs(p.x) + std::abs(p.y) + std::abs(p.z) >= 1; }},
      {"type: 10, arc: {value: 90}", [](Place p) { return p.x >= 0 && p.y >= 0 && p.z == 0; }},
      {"type: 12, m_Rotation: {z: 90}",
       [](Place p) { return std::hypot(p.x, p.z) < 1e-6 && std::abs(p.y) <= 1; }},
      {"type: 17, donutRadius: 0.25",
       [](Place p) { return std::hypot(std::hypot(p.x, p.y) - 1, p.z) < 0.2501; }},
      {"type: 18", [](Place p) { return std::abs(p.x) <= 0.5F && p.z == 0; }},
      {"type: 6, placementMode: 2, m_MeshNormalOffset: 1, m_Mesh: {fileID: 10210, guid: "
       "0000000000000000e000000000000000}",
       [](Place p) { return std::abs(p.x) <= 0.5F && std::abs(p.z + 1) < 1e-5; }}};
  for (const auto& [shape, holds] : cases) {
    Bounds all;
    for (const Particle& particle : alive(burst(60) + module("Shape", shape), 0)) {
      ASSERT_TRUE(holds(particle.motion.position)) << shape;
      all.add(particle.motion.position);
    }
    EXPECT_GT(all.radius(), 0.55F) << shape;
  }
  const std::vector<Particle> ring = alive(
      burst(4) + module("Shape", "type: 10, radiusThickness: 0, arc: {value: 360, mode: 3}"), 1);
  EXPECT_TRUE(is_near(ring.at(1).motion.position, {0, 6, 0}));
}

TEST_F(UnityParticles, ModulesMoveThemAsTheirFormulasSay) {
  const std::string still = main_module("startSpeed: 0");
  const std::tuple<const char*, std::string, glm::vec3> cases[] = {
      {"start speed", "", {0, 0, 10}},
      {"gravity", main_module("startSpeed: 0, gravityModifier: 1"), {0, -19.62F, 0}},
      {"force", still + module("Force", "x: 3"), {6, 0, 0}},
      {"velocity", module("Velocity", "y: 2, speedModifier: 0.5"), {0, 2, 5}},
      {"a velocity's curve", still + module("Velocity", "x: " + rising(5)), {2, 0, 0}},
      {"an orbit",
       still + module("Velocity", "orbitalZ: 0.7853982, orbitalOffsetX: 1"),
       {1, -1, 0}},
      {"a limit", module("ClampVelocity", "magnitude: 1, dampen: 1"), {0, 0, 2}},
      {"drag",
       module("ClampVelocity",
              "magnitude: 9, drag: 2, multiplyDragByParticleSize: 0, "
              "multiplyDragByParticleVelocity: 0"),
       {0, 0, 6}}};
  for (const auto& [name, modules, place] : cases)
    EXPECT_LT(glm::distance(lone(modules, 2).motion.position, place), 0.04F) << name;
  EXPECT_NEAR(lone(module("Rotation", "curve: 2"), 2).motion.rotation.z, 4, 1e-3);
  EXPECT_NEAR(lone(module("Size", "curve: " + rising(5)) +
                       module("SizeBySpeed", "range: {x: 0, y: 10}, curve: " + rising(1)),
                   2)
                  .size.x,
              1, 1e-4);
  const float drift =
      glm::length(lone(still + module("Noise", "strength: 1"), 0.5F).motion.position);
  EXPECT_TRUE(drift > 0.05F && drift < 2) << drift;
}

TEST_F(UnityParticles, ScalingModesDiffer) {
  for (const auto& [mode, distance] : {std::pair{0, 30.0F}, {1, 15.0F}, {2, 5.0F}}) {
    const std::string system = emitter(fmt::format("scalingMode: {}, ", mode) + burst(1) + kNoShape,
                                       "", 10, under(20) + "m_LocalScale: {x: 3, y: 3, z: 3}");
    EXPECT_NEAR(
        alive_in(system + game_object(20, "Parent", {}, "m_LocalScale: {x: 2, y: 2, z: 2}"), 1)
            .at(0)
            .motion.position.z,
        distance, 1e-4)
        << mode;
  }
}

TEST_F(UnityParticles, SubEmittersStartAtTheirParents) {
  const auto children = [&](int event, const std::string& emission, float time,
                            const std::string& more = "") {
    return alive_in(
        emitter("looping: 0, " + burst(2) + kNoShape + main_module("startLifetime: 1") + more +
                module("Sub",
                       fmt::format("subEmitters: [{{emitter: {}, type: {}}}]", ref(22), event))) +
            emitter(emission + kStill, "", 20) +
            game_object(30, "Wall", {{65, "m_Size: {x: 9, y: 9, z: 2}"}}, at(0, 0, 3)),
        time, 1);
  };
  EXPECT_THAT(children(2, burst(5), 0.9F), IsEmpty());
  const std::vector<Particle> at_death = children(2, burst(5), 1.5F);
  ASSERT_EQ(at_death.size(), 10U);
  EXPECT_TRUE(is_near(at_death[0].motion.position, {0, 0, 5}));
  const std::vector<Particle> along =
      children(0, module("Emission", "rateOverTime: 0, rateOverDistance: 2"), 0.75F);
  ASSERT_EQ(along.size(), 14U);
  EXPECT_TRUE(is_near(along.back().motion.position, {0, 0, 3.5F}));
  const std::vector<Particle> at_hit =
      children(1, burst(3), 0.9F,
               module("Collision", "type: 1, radiusScale: 0, m_EnergyLossOnCollision: 1"));
  ASSERT_EQ(at_hit.size(), 6U);
  EXPECT_NEAR(at_hit[0].motion.position.z, 2, 1e-3);
}

TEST_F(UnityParticles, EachRenderModeHasItsShape) {
  const std::string sideways =
      burst(1) + main_module("startSize: 2") +
      module("Shape", "type: 18, m_Scale: {x: 0, y: 0}, m_Rotation: {y: 90}");
  EXPECT_TRUE(is_near(extent_of(mesh_of(sideways, "")), {2, 2, 0}));
  EXPECT_TRUE(is_near(extent_of(mesh_of(sideways, "m_MaxParticleSize: 0.05")), {1, 1, 0}));
  EXPECT_TRUE(is_near(extent_of(mesh_of(sideways, "m_MinParticleSize: 0.2")), {4, 4, 0}));
  const Mesh stretched =
      mesh_of(sideways, "m_RenderMode: 1, m_LengthScale: 3, m_VelocityScale: 0.2");
  EXPECT_TRUE(is_near(bounds_of(stretched).low, {-7, -1, 0}));
  EXPECT_TRUE(is_near(bounds_of(stretched).high, {0, 1, 0}));
  EXPECT_TRUE(is_near(extent_of(mesh_of(sideways, "m_RenderMode: 2")), {1.41421F, 0, 1.41421F}));
  EXPECT_TRUE(is_near(extent_of(mesh_of(sideways, "m_RenderMode: 3")), {1.41421F, 1.41421F, 0}));
  EXPECT_TRUE(
      is_near(extent_of(mesh_of(sideways, "m_RenderMode: 4, m_Mesh: " + kCube)), {2, 2, 2}));
  // An opaque material culls back faces, so each of these must face the camera.
  for (const char* mode : {"m_RenderMode: 0", "m_RenderMode: 1", "m_RenderMode: 3"})
    EXPECT_GT(picture_of(flat_camera() + emitter(sideways, mode), {.time = 0})
                  .capture.draws.at(0)
                  .counts[Counter::Passed],
              0U)
        << mode;
}

TEST_F(UnityParticles, AFlipbookRunsFromTheTopLeft) {
  const std::string system =
      burst(1) + kStill + module("UV", "tilesX: 4, tilesY: 2, frameOverTime: " + rising(1));
  EXPECT_TRUE(is_near(mesh_of(system, "")[Attribute::Uv0].at(0), {0, 0.5F}));
  const Mesh blended = mesh_of(system, "m_UseCustomVertexStreams: 1, m_VertexStreams: 0003040508",
                               2.1875F);  // Frame 3.5.
  EXPECT_TRUE(is_near(blended[Attribute::Uv0].at(0), {0.75F, 0.5F, 0, 0}));
  EXPECT_TRUE(is_near(blended[Attribute::Uv1].at(0), {0.5F}));
}

TEST_F(UnityParticles, SortingAndTrails) {
  const std::string stream = module("Emission", "rateOverTime: 2") + kNoShape;
  EXPECT_NEAR(mesh_of(stream, "m_SortMode: 1", 1.2F)[Attribute::Position].at(0).z, 3.5, 1e-4);
  EXPECT_NEAR(mesh_of(stream, "m_SortMode: 2", 1.2F)[Attribute::Position].at(0).z, 1, 1e-4);
  const std::string sideways = main_module("startSpeed: 0") + kNoShape + module("Velocity", "x: 2");
  const Mesh trail =
      mesh_of(burst(1) + sideways + module("Trail", "lifetime: 0.2, widthOverTrail: 0.5"),
              "m_RenderMode: 5", 3);
  EXPECT_TRUE(is_near(bounds_of(trail).low, {4, -0.25F, 0}));
  EXPECT_TRUE(is_near(bounds_of(trail).high, {6, 0.25F, 0}));
  EXPECT_EQ(mesh_of(module("Emission", "rateOverTime: 2") + sideways + module("Trail", "mode: 1"),
                    "m_RenderMode: 5", 2.2F)
                .triangle_count(),
            6U);
}

}  // namespace
}  // namespace impasto::test
