// The passes that shadows take, and where the shadows fall.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "planned.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string box_on_ground(const std::string& settings, int ground = 1) {
  return fmt::format(R"(size: [64, 64]
{}
materials: {{m: {{shader: Diffuse}}}}
objects:
  - {{name: ground, mesh: plane, material: m, scale: {}}}
  - {{name: box, mesh: cube, material: m, position: [0, 2, 0], scale: [1, 0.1, 1]}})",
                     settings, ground);
}

// It falls at 45°, so the box's shadow is the square from x = 1.5 to 2.5.
const std::string kSlantingSun =
    "lights: [{rotation: [45, 90, 0], shadows: true, shadow_map_size: 512}]\n";

std::string looking_down(int height, const std::string& lens) {
  return fmt::format("camera: {{position: [2, {}, 0], look_at: [2, 0, 0], {}}}\n", height, lens);
}

TEST(Shadows, TakeADepthPassAMapAndAScreenPass) {
  const Workspace space;
  const auto targets = [&](const std::string& settings) {
    const Frame frame = space.plan(box_on_ground(looking_down(12, "fov: 60") + settings, 100));
    std::vector<std::string> names;
    for (const Draw* draw : frame.draws()) {
      if (draw->label.object != "box") names.push_back(frame.targets[draw->target].name);
    }
    return names;
  };
  EXPECT_THAT(targets(kSlantingSun + "shadow_cascades: 1"),
              ElementsAre("depth_texture", "shadow_map", "screen_shadows", "camera"));
  // The ground is in the second cascade, and between the light and those past it.
  EXPECT_THAT(targets(kSlantingSun), ElementsAre("depth_texture", "shadow_map", "shadow_map",
                                                 "shadow_map", "screen_shadows", "camera"));
  EXPECT_THAT(targets(kSlantingSun + "shadow_distance: 0"), ElementsAre("camera"));
  EXPECT_THAT(targets(""), ElementsAre("camera"));
}

TEST(Shadows, FallInTheSamePlaceWhateverTheGroundOrTheCascade) {
  // Each view shows 4 units of ground, so the shadow is 16 pixels a side.
  const std::pair<int, const char*> views[] = {{8, "fov: 28.07"},
                                               {20, "fov: 11.42"},
                                               {50, "fov: 4.58"},
                                               {100, "fov: 2.29"},
                                               {20, "orthographic_size: 2"}};
  const Workspace space;
  for (const auto& [height, lens] : views) {
    for (const int ground : {1, 1000}) {
      SCOPED_TRACE(fmt::format("from {} with {}, on ground of {}", height, lens, ground));
      const Drawn drawn =
          space.draw(box_on_ground(looking_down(height, lens) + kSlantingSun, ground));
      for (const auto& [x, y] : {std::pair{32, 32}, {28, 28}, {36, 36}})
        EXPECT_EQ(drawn.at(x, y)[0], 51);
      for (const auto& [x, y] : {std::pair{44, 32}, {19, 32}, {32, 44}, {32, 19}, {60, 60}})
        EXPECT_EQ(drawn.at(x, y)[0], 231);
    }
  }
}

TEST(Shadows, EndAtTheShadowDistance) {
  const Workspace space;
  const auto centre = [&](const char* distance) {
    return space
        .draw(box_on_ground(looking_down(20, "fov: 11.42") + kSlantingSun +
                            "shadow_distance: " + distance))
        .at(32, 32)[0];
  };
  EXPECT_EQ(centre("26"), 51);
  EXPECT_NEAR(centre("22.222"), (51 + 231) / 2.0, 2);
  EXPECT_EQ(centre("19"), 231);
}

TEST(Shadows, FallOnAVertexWhereItsShaderPutIt) {
  const Workspace space;
  const std::string code = R"(Shader "A" { CGINCLUDE
    #pragma vertex vert
    #pragma fragment frag
    #include "AutoLight.cginc"
    struct Placed { float4 pos : SV_POSITION; SHADOW_COORDS(0) };
    Placed vert(appdata_base given) {
      Placed o;
      o.pos = UnityWorldToClipPos(mul(unity_ObjectToWorld, given.vertex).xyz + float3(9, 0, 0));
      TRANSFER_SHADOW(o)
      return o;
    }
    float4 frag(Placed i) : SV_Target { return float4(SHADOW_ATTENUATION(i), 1, 0, 1); }
    ENDCG SubShader { Pass { Tags { "LightMode" = "ForwardBase" } CGPROGRAM
    #pragma multi_compile_fwdbase
    ENDCG })";
  const std::string scene = "size: [64, 64]\n" + looking_down(8, "fov: 28.07") + kSlantingSun + R"(
materials: {moved: {shader: a.shader}, m: {shader: Diffuse}}
objects:
  - {mesh: plane, material: moved, position: [-7, 0, 0], scale: 0.5, bounds: {center: [2, 0, 0], size: [5, 0, 5]}}
  - {mesh: cube, material: m, position: [0, 2, 0], scale: [1, 0.1, 1]})";
  space.write("a.shader",
              code + R"( Pass { Tags { "LightMode" = "ShadowCaster" } CGPROGRAM ENDCG } } })");
  const Drawn drawn = space.draw(scene);
  EXPECT_THAT(drawn.at(32, 32), ElementsAre(0, 255, 0, 255));
  EXPECT_THAT(drawn.at(48, 32), ElementsAre(255, 255, 0, 255));
  space.write("a.shader", code + "} }");
  EXPECT_THAT(plan_scene(space, scene).messages, HasSubstr("[receiver-without-caster]"));
}

TEST(Shadows, ComeFromFurtherLightsWhereTheShaderTakesThem) {
  const Workspace space;
  const auto scene = [](const std::string& light, const char* shader) {
    return fmt::format(R"(size: [64, 64]
ambient: [0, 0, 0]
{}lights: [{{rotation: [-90, 0, 0], intensity: 9}}, {{shadows: true, shadow_map_size: 1024, {}}}]
materials: {{m: {{shader: {}}}}}
objects:
  - {{mesh: plane, material: m}}
  - {{mesh: cube, material: m, position: [0, 2, 0], scale: [0.5, 0.1, 0.5]}})",
                       looking_down(8, "fov: 28.07"), light, shader);
  };
  for (const char* light :
       {"rotation: [45, 90, 0]", "type: point, position: [-2, 4, 0], range: 30",
        "type: spot, position: [-2, 4, 0], look_at: [2, 0, 0], range: 30, spot_angle: 70"}) {
    SCOPED_TRACE(light);
    const Drawn drawn = space.draw(scene(light, "Standard"));
    EXPECT_EQ(drawn.at(31, 32)[0], 0);
    EXPECT_EQ(drawn.at(33, 32)[0], 0);  // For the point light, on another side of its cube.
    for (const auto& [x, y] : {std::pair{52, 32}, {16, 32}, {32, 48}})
      EXPECT_GT(drawn.at(x, y)[0], 40);
    EXPECT_TRUE(passes_compare(drawn.frame));
    EXPECT_EQ(objects_on(space.plan(scene(light, "Diffuse")), "shadow_map"), "");
  }
}

}  // namespace
}  // namespace impasto::test
