// Which lights add a pass, and how the others reach an object.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <glm/glm.hpp>

#include "compiled.h"
#include "planned.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;

std::string lit_quad(const std::string& lights, const std::string& material,
                     const std::string& settings = "") {
  return fmt::format(
      "{}{}\nlights: [{}]\nmaterials: {{m: {{{}}}}}\nobjects: [{{mesh: quad, material: m}}]",
      kSmallScene, settings, lights, material);
}

// Each is further off than the one before.
std::string point_lights(int count, const std::string& keys = "") {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += fmt::format("{{type: point, position: [0, 0, {}], {}}}, ", -1 - 0.5 * i, keys);
  return text;
}

std::vector<std::size_t> added_lights(const Frame& frame) {
  std::vector<std::size_t> lights;
  for (const Draw* draw : frame.draws()) {
    if (draw->label.light) lights.push_back(*draw->label.light);
  }
  return lights;
}

TEST(Lights, WhichAddAPass) {
  struct Case {
    const char* name;
    std::string lights, settings;
    std::vector<std::size_t> added;
  };
  const std::string sun = "{}, ", important = "render_mode: important";
  const auto spot = [](const char* keys) { return fmt::format("{{}}, {{type: spot, {}}}", keys); };
  const Case cases[] = {
      {"the main light takes one of four", sun + point_lights(8), "", {1, 2, 3}},
      {"no main light", point_lights(8), "", {0, 1, 2, 3}},
      {"a count of two", sun + point_lights(8), "pixel_lights: 2", {1}},
      {"a count of none", sun + point_lights(8), "pixel_lights: 0", {}},
      {"the brightest first",
       sun + point_lights(4) + point_lights(1, "intensity: 2"),
       "",
       {5, 1, 2}},
      {"important past the count", sun + point_lights(2, important), "pixel_lights: 0", {1, 2}},
      {"important takes a place",
       sun + point_lights(4) + point_lights(1, important + ", intensity: 0.1"),
       "",
       {5, 1, 2}},
      {"not important", sun + point_lights(2, "render_mode: not_important"), "", {}},
      {"a sun that is not important is not main",
       "{render_mode: not_important}, {intensity: 0.1}, {intensity: 0.2}",
       "",
       {1}},
      {"off", sun + point_lights(1, "intensity: 0"), "", {}},
      {"out of range, so taking no place",
       sun + point_lights(3, "range: 0.9, intensity: 99") + point_lights(1),
       "",
       {4}},
      {"a spot that faces it", spot("position: [0, 0, -4]"), "", {1}},
      {"a spot that faces away", spot("position: [0, 0, -4], look_at: [0, 0, -9]"), "", {}},
      {"a spot whose edge touches it", spot("position: [1.5, 0, -4]"), "", {1}},
      {"a spot that passes beside it", spot("position: [1.7, 0, -4]"), "", {}},
      {"a spot that passes by its corner", spot("position: [1.4, 1.4, -4]"), "", {}},
      {"a spot that falls short", spot("position: [0, 0, -4], range: 3"), "", {}}};
  const Workspace space;
  for (const Case& c : cases)
    EXPECT_EQ(added_lights(space.plan(lit_quad(c.lights, "shader: Diffuse", c.settings))), c.added)
        << c.name;
}

TEST(Lights, OneThatShinesOnNothingInViewAddsNoPassToAWideObject) {
  const auto added = [](const std::string& light) {
    return added_lights(Workspace().plan(kSmallScene + "lights: [" + light +
                                         "]\nobjects: [{mesh: quad, scale: 100}]"));
  };
  EXPECT_THAT(added("{type: point, position: [4, 0, -1], range: 5}"), ElementsAre(0));
  EXPECT_THAT(added("{type: point, position: [9, 0, -1], range: 5}"), ElementsAre());
  EXPECT_THAT(added("{type: spot, position: [0, 0, -1], look_at: [0, 1, -2]}"), ElementsAre());
}

// Passes and states, as Unity's manual and its shaders' listings give them.
TEST(Lights, EachBuiltInHasUnitysPasses) {
  struct Case {
    const char* material;
    int queue;
    std::size_t draws;  // Under a sun and one point light.
    bool blends, writes_depth;
    int mask;
    Cull cull;
    bool casts, receives;
  };
  using enum Cull;
  const Case cases[] = {
      {"shader: Diffuse", 2000, 2, false, true, kMaskRgba, Back, true, true},
      {"shader: Specular", 2000, 2, false, true, kMaskRgba, Back, true, true},
      {"shader: Bumped Diffuse", 2000, 2, false, true, kMaskRgba, Back, true, true},
      {"shader: Bumped Specular", 2000, 2, false, true, kMaskRgba, Back, true, true},
      {"shader: VertexLit", 2000, 1, false, true, kMaskRgba, Back, true, false},
      {"shader: Mobile/Diffuse", 2000, 1, false, true, kMaskRgba, Back, true, true},
      {"shader: Mobile/Bumped Diffuse", 2000, 1, false, true, kMaskRgba, Back, true, true},
      {"shader: Mobile/Bumped Specular", 2000, 1, false, true, kMaskRgba, Back, true, true},
      {"shader: Mobile/VertexLit", 2000, 1, false, true, kMaskRgba, Back, true, false},
      {"shader: Transparent/Cutout/Diffuse", 2450, 2, false, true, kMaskRgb, Back, true, true},
      {"shader: Transparent/Cutout/Specular", 2450, 2, false, true, kMaskRgb, Back, true, true},
      {"shader: Transparent/Cutout/VertexLit", 2450, 1, false, true, kMaskRgb, Back, true, false},
      {"shader: Transparent/Diffuse", 3000, 2, true, false, kMaskRgb, Back, false, false},
      {"shader: Transparent/Specular", 3000, 2, true, false, kMaskRgb, Back, false, false},
      {"shader: Transparent/VertexLit", 3000, 1, true, false, kMaskRgb, Back, false, false},
      {"shader: Particles/Additive", 3000, 1, true, false, kMaskRgb, Off, false, false},
      {"shader: Particles/Alpha Blended", 3000, 1, true, false, kMaskRgb, Off, false, false},
      {"shader: Mobile/Particles/Additive", 3000, 1, true, false, kMaskRgba, Off, false, false},
      {"shader: Mobile/Particles/Alpha Blended", 3000, 1, true, false, kMaskRgba, Off, false,
       false},
      {"shader: Sprites/Default", 3000, 1, true, false, kMaskRgba, Off, false, false},
      {"shader: UI/Default", 3000, 1, true, false, kMaskRgba, Off, false, false},
      {"shader: Unlit/Color", 2000, 1, false, true, kMaskRgba, Back, false, false},
      {"shader: Unlit/Texture", 2000, 1, false, true, kMaskRgba, Back, false, false},
      {"shader: Unlit/Transparent", 3000, 1, true, false, kMaskRgba, Back, false, false},
      {"shader: Unlit/Transparent Cutout", 2450, 1, false, true, kMaskRgba, Back, false, false},
      {"shader: Standard", 2000, 2, false, true, kMaskRgba, Back, true, true},
      {"properties: {_Mode: Cutout}", 2450, 2, false, true, kMaskRgba, Back, true, true},
      {"properties: {_Mode: Fade}", 3000, 2, true, false, kMaskRgba, Back, true, false},
      {"properties: {_Unlit: 1}", 2000, 1, false, true, kMaskRgba, Back, true, false}};
  const Workspace space;
  for (const Case& c : cases) {
    SCOPED_TRACE(c.material);
    const Planned planned =
        plan_scene(space, fmt::format("{}lights: [{{shadows: true}}, {{type: point}}]\nmaterials: "
                                      "{{m: {{{}}}, other: {{shader: VertexLit}}}}\n"
                                      "objects: [{{name: q, mesh: quad, material: m}}, {{name: o, "
                                      "mesh: cube, material: other}}]",
                                      kSmallScene, c.material));
    EXPECT_EQ(planned.messages, "");
    std::vector<const Draw*> draws = planned.frame.draws();
    std::erase_if(draws,
                  [](const Draw* draw) { return draw->target != 0 || draw->label.object != "q"; });
    ASSERT_EQ(draws.size(), c.draws);
    const RenderState& state = draws[0]->state;
    EXPECT_EQ(std::tuple(draws[0]->label.queue, state.blend.enabled(), state.depth_write,
                         state.color_mask, state.cull),
              std::tuple(c.queue, c.blends, c.writes_depth, c.mask, c.cull));
    EXPECT_EQ(objects_on(planned.frame, "shadow_map").find('q') != std::string::npos, c.casts);
    EXPECT_EQ(draws[0]->program->uses("_ShadowMapTexture"), c.receives);
    EXPECT_TRUE(c.draws == 1 || (draws[1]->state.blend.color.dst == BlendFactor::One &&
                                 !draws[1]->state.depth_write));
  }
}

TEST(Lights, TheNextFourPointLightsGoToTheVertices) {
  const Workspace space;
  const auto depths = [&](const std::string& shader) {
    const Frame frame = space.plan(lit_quad("{}, " + point_lights(8), "shader: " + shader));
    EXPECT_TRUE(frame.draws()[0]->program->uses("unity_4LightPosZ0"));
    EXPECT_TRUE(frame.draws()[0]->program->uses("unity_SHBr")) << "the last is in the harmonics";
    return frame.draws()[0]->bindings.values.at("unity_4LightPosZ0").at(0);
  };
  EXPECT_EQ(depths("Diffuse"), glm::vec4(-2.5, -3, -3.5, -4));
  EXPECT_EQ(depths("Mobile/Diffuse"), glm::vec4(-1, -1.5, -2, -2.5));
}

TEST(Lights, VertexLightsAndHarmonicsGiveTheirLight) {
  const Workspace space;
  const auto centre = [&](const std::string& lights,
                          const char* shader = "shader: Mobile/Diffuse") {
    return space
        .draw(lit_quad(lights, shader, "ambient: [0, 0, 0]\ncolor_space: linear\nhdr: true"))
        .capture.color_at(16 * 32 + 16);
  };
  // The corners are √1.5 from the point light. The sun has all its strength where it shines square
  // on.
  const std::string point = "{type: point, position: [0, 0, -1], range: 5, color: [0, 1, 0]}, ";
  const float at_corners = 1 / std::sqrt(1.5F) / (1 + 1.5F);
  const auto sun = [](int turn) {
    return fmt::format("{{rotation: [0, {}, 0], color: [1, 0, 0], render_mode: not_important}}",
                       turn);
  };
  EXPECT_NEAR(centre(point + sun(0)).g, at_corners, 1e-3);
  EXPECT_NEAR(centre(point + sun(0)).r, 1, 1e-3);
  EXPECT_NEAR(centre(point + sun(60)).r, (3 / 32.0 + 0.25 + 15 / 128.0) * 16 / 17, 1e-3);
  EXPECT_NEAR(centre(point + sun(60), "shader: Mobile/VertexLit").r, 0.5, 1e-3);
  EXPECT_NEAR(centre(point + sun(60), "shader: Mobile/VertexLit").g, at_corners, 1e-3);
}

TEST(Lights, HarmonicsFollowTheLightFromEverySide) {
  const Frame frame =
      Workspace().plan(lit_quad("{look_at: [-2, -3, 6], render_mode: not_important}",
                                "shader: Diffuse", "ambient: [0, 0, 0]"));
  const auto value = [&](const char* name) {
    return frame.draws()[0]->bindings.values.at(name).at(0);
  };
  for (const glm::vec3 way : {glm::vec3(2, 3, -6), {1, 0, 0}, {0, 1, 0}, {-1, 2, 3}, {4, -1, -2}}) {
    const glm::vec3 n = glm::normalize(way);
    const float k = glm::dot(n, glm::vec3(2, 3, -6) / 7.0F);
    EXPECT_NEAR(
        glm::dot(value("unity_SHAg"), glm::vec4(n, 1)) +
            glm::dot(value("unity_SHBg"), glm::vec4(n.x * n.y, n.y * n.z, n.z * n.z, n.z * n.x)) +
            value("unity_SHC").g * (n.x * n.x - n.y * n.y),
        (3 + 16 * k + 15 * k * k) / 34, 1e-5);
  }
}

TEST(Lights, ColoursAboveOneDecodeAsAPower) {
  const Workspace space;
  const std::string shader = image_shader(
      "float4 _LightColor0, _C; float4 frag(v2f_img i) : SV_Target { return "
      "float4(_LightColor0.r, _C.r, GammaToLinearSpaceExact(_C.a), LinearToGammaSpaceExact(_C.r)); "
      "}",
      R"(Tags { "LightMode" = "ForwardBase" })", R"(_C ("", Color) = (2, 0, 0, 3))");
  space.write("a.shader", shader);
  const glm::vec4 color =
      space.draw(lit_quad("{intensity: 4}", "shader: a.shader", "color_space: linear\nhdr: true"))
          .capture.color_at(0);
  EXPECT_NEAR(color.r, 21.11, 0.02);
  EXPECT_NEAR(color.g, 4.595, 0.005);
  EXPECT_NEAR(color.b, 11.21, 0.01);
  EXPECT_NEAR(color.a, 2, 0.002);
}

}  // namespace
}  // namespace impasto::test
