// Unity's rules for order, passes, keywords and lights.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "impasto/analysis.h"
#include "workspace.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string order_of(const std::string& scene) { return Drawn{Workspace().plan(scene)}.order(); }

const std::string kQueues = R"(
materials:
  solid: {shader: Unlit/Color}
  last: {shader: Unlit/Color, queue: 2500}
  first: {shader: Unlit/Color, queue: Geometry+501}
  clear: {shader: Unlit/Transparent}
)";

TEST(Order, QueuesWithTheSkyboxAfter2500) {
  EXPECT_EQ(order_of(kQueues + R"(skybox: default
objects: [{name: d, mesh: quad, material: clear}, {name: c, mesh: quad, material: first},
          {name: b, mesh: quad, material: last}, {name: a, mesh: quad, material: solid}])"),
            "a b skybox c d");
}

TEST(Order, SortingOrderComesFirstWithinEachHalf) {
  EXPECT_EQ(order_of(kQueues + R"(
objects: [{name: d, mesh: quad, material: first}, {name: c, mesh: quad, material: clear, sorting_order: -1},
          {name: b, mesh: quad, material: solid, sorting_order: 9}, {name: a, mesh: quad, material: last}])"),
            "a b c d");
}

TEST(Order, SortModes) {
  // "side" is nearer along the view axis than "ahead", and further in a straight line.
  const auto order = [](const std::string& material, const std::string& camera) {
    const std::string rest = ", mesh: quad, material: " + material + "}";
    return order_of(kQueues + "camera: {position: [0, 0, 0], fov: 150, " + camera +
                    "}\nobjects: [{name: ahead, position: [0, 0, 5]" + rest +
                    ", {name: side, position: [9, 0, 4]" + rest +
                    ", {name: twin, position: [0, 0, 5]" + rest + "]");
  };
  EXPECT_EQ(order("solid", ""), "side ahead twin");
  EXPECT_EQ(order("solid", "opaque_sort: none"), "ahead side twin");
  EXPECT_EQ(order("clear", ""), "side ahead twin");
  EXPECT_EQ(order("clear", "transparent_sort: orthographic"), "ahead twin side");
  EXPECT_EQ(order("clear", "orthographic_size: 6"), "ahead twin side");
  EXPECT_EQ(order("clear", "orthographic_size: 6, transparent_sort: perspective"),
            "side ahead twin");
}

TEST(Order, ExtraMaterialsRedrawAndNeighboursBatch) {
  const Frame frame = Workspace().plan(kQueues +
                                       "objects: [{mesh: quad, material: [solid, clear]}, {mesh: "
                                       "cube, material: solid}, {mesh: cube, material: solid}]");
  ASSERT_EQ(frame.draws().size(), 4U);
  EXPECT_EQ(frame.draws()[3]->label.material, "clear");
  const Batching batching = batching_of(frame);
  EXPECT_EQ(batching.before.draw_calls, 4U);
  EXPECT_EQ(batching.before.state_changes, 2U);
  EXPECT_EQ(batching.after.draw_calls, 2U);
}

TEST(Plan, AMirroredObjectKeepsItsFront) {
  const Drawn drawn = Workspace().draw(
      kSmallScene + kQueues + "objects: [{mesh: quad, material: solid, scale: [-1, 1, 1]}]");
  EXPECT_THAT(drawn.at(3, 3), ElementsAre(255, 255, 255, 255));
}

TEST(Plan, EachFurtherLightInRangeAddsAPass) {
  const Drawn drawn = Workspace().draw(kSmallScene + R"(
ambient: [0, 0, 0]
lights:
  - {type: point, position: [0, 0, -1], range: 5, color: [0, 1, 0]}
  - {rotation: [0, 60, 0], color: [0.4, 0, 0]}
  - {rotation: [0, 0, 0], color: [0.6, 0, 0]}
  - {type: spot, position: [0, 0, -1], range: 5, spot_angle: 30, color: [0, 0, 1]}
  - {type: point, position: [0, 0, -9], range: 5}
materials: {m: {shader: Diffuse}}
objects: [{mesh: quad, material: m}])");
  EXPECT_EQ(drawn.capture.draws.size(), 4U);
  const auto centre = drawn.at(16, 16);
  EXPECT_NEAR(centre[0], 255 * (0.6 + 0.4 * 0.5), 1);
  EXPECT_NEAR(centre[1], 255 / (1 + 25 * 0.04), 2);
  EXPECT_NEAR(centre[2], 255 / (1 + 25 * 0.04), 2);
  EXPECT_EQ(drawn.at(0, 16)[2], 0);  // Outside the cone.
  EXPECT_GT(drawn.at(0, 16)[1], 90);
  EXPECT_TRUE(passes_compare(drawn.frame));
}

TEST(Plan, ShadowsComeFromCastersAndFallbacks) {
  const Workspace space;
  const auto in_shadow = [&](const std::string& tags, const std::string& fallback) {
    space.write("a.shader", "Shader \"A\" { SubShader { Tags { " + tags +
                                " } Pass { ColorMask 0 ZWrite Off } } " + fallback + " }");
    const Drawn drawn = space.draw(kSmallScene + R"(
lights: [{rotation: [0, 45, 0], shadows: true, shadow_map_size: 128}]
materials: {wall: {shader: Diffuse}, m: {shader: a.shader}}
objects: [{mesh: quad, material: wall}, {mesh: quad, material: m, position: [-0.7, 0, -1], scale: 0.3}])");
    EXPECT_EQ(drawn.at(6, 16)[0], 231);
    return drawn.at(26, 16)[0] == 51;
  };
  EXPECT_TRUE(in_shadow("", "Fallback \"Diffuse\""));
  EXPECT_FALSE(in_shadow("", ""));
  EXPECT_FALSE(in_shadow("", "Fallback \"Transparent/VertexLit\""));
  EXPECT_FALSE(in_shadow(R"("ForceNoShadowCasting" = "True")", "Fallback \"Diffuse\""));
}

TEST(Plan, ShadowCoordinatesMayBeSetByHand) {
  const Workspace space;
  space.write("a.shader",
              R"(Shader "A" { SubShader { Pass { Tags { "LightMode" = "ForwardBase" } CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #pragma multi_compile_fwdbase
    #include "AutoLight.cginc"
    struct Placed { float4 pos : SV_POSITION; unityShadowCoord4 _ShadowCoord : TEXCOORD0; };
    Placed vert(float4 p : POSITION) { Placed o; o.pos = UnityObjectToClipPos(p); o._ShadowCoord = ComputeScreenPos(o.pos); return o; }
    float4 frag(Placed i) : SV_Target { return SHADOW_ATTENUATION(i); }
    ENDCG } } Fallback "VertexLit" })");
  const Drawn drawn = space.draw(R"(size: [32, 32]
camera: {position: [0, 0, -5], fov: 11}
lights: [{rotation: [0, 45, 0], shadows: true, shadow_map_size: 128}]
materials: {wall: {shader: a.shader}, m: {shader: Diffuse}}
objects: [{mesh: quad, material: wall}, {mesh: quad, material: m, position: [-0.7, 0, -1], scale: 0.3}])");
  EXPECT_EQ(drawn.at(6, 16)[0], 255);
  EXPECT_EQ(drawn.at(26, 16)[0], 0);
  EXPECT_EQ(drawn.at(26, 4)[0], 255);
}

TEST(Plan, ANamedGrabHappensOnceAndAnUnnamedOneEachTime) {
  const Workspace space;
  const auto red_after_two = [&](const std::string& grab, const std::string& texture) {
    std::string shader = image_shader("sampler2D " + texture +
                                      "; float4 frag(v2f_img i) : SV_Target { return tex2D(" +
                                      texture + ", i.uv) + 0.2; }");
    space.write("a.shader", shader.insert(shader.find("Pass {"), "GrabPass { " + grab + " } "));
    const Drawn drawn = space.draw(kSmallScene +
                                   "materials: {m: {shader: a.shader}}\nobjects: [{mesh: quad, "
                                   "material: m}, {mesh: quad, material: m}]");
    EXPECT_TRUE(passes_compare(drawn.frame));
    return drawn.at(4, 4)[0];
  };
  EXPECT_EQ(red_after_two("", "_GrabTexture"), 102);
  EXPECT_EQ(red_after_two("\"_Once\"", "_Once"), 51);
}

TEST(Plan, TexturesThatTheFrameMakesAreNotTiled) {
  const Workspace space;
  for (const char* texture :
       {"_GrabTexture", "_CameraDepthTexture", "_CameraDepthNormalsTexture"}) {
    std::string shader = image_shader(fmt::format(
        "sampler2D {0}; float4 {0}_ST;\n"
        "float4 frag(v2f_img i) : SV_Target {{ return {0}_ST * 0.2 + tex2D({0}, i.uv) / 1e4; }}",
        texture));
    space.write("a.shader", shader.insert(shader.find("Pass {"), "GrabPass { } "));
    const Drawn drawn = space.draw(
        kSmallScene + "materials: {m: {shader: a.shader}}\nobjects: [{mesh: quad, material: m}]");
    EXPECT_EQ(drawn.at(4, 4), (std::array{51, 51, 0, 0})) << texture;
  }
}

TEST(Plan, KeywordsComeFromDrawersAndFromTheList) {
  const Workspace space;
  space.write(
      "a.shader",
      image_shader(
          R"(
    #pragma shader_feature _GLOW_ON
    #pragma multi_compile_local _TONE_DARK _TONE_LIGHT
    #pragma multi_compile __ EXTRA
    float4 frag() : SV_Target { return float4(
    #ifdef _GLOW_ON
      1 +
    #endif
      0,
    #if _TONE_LIGHT
      1,
    #elif _TONE_DARK
      0.2,
    #endif
    #if defined(EXTRA) || defined(UNDECLARED)
      1 +
    #endif
      0, 1); })",
          "",
          R"([Toggle] _Glow ("", Float) = 0 [KeywordEnum(Dark, Light)] _Tone ("", Float) = 0)"));
  const auto color = [&](const std::string& settings) {
    return space
        .draw(kSmallScene + "materials: {m: {shader: a.shader, " + settings +
              "}}\nobjects: [{mesh: quad, material: m}]")
        .at(0, 0);
  };
  EXPECT_THAT(color("keywords: [UNDECLARED]"), ElementsAre(0, 51, 0, 255));
  EXPECT_THAT(color("keywords: [EXTRA], properties: {_Glow: true, _Tone: Light}"),
              ElementsAre(255, 255, 255, 255));
}

TEST(Plan, UsePassAndPassesWithoutAProgram) {
  const Workspace space;
  space.write(
      "other.shader",
      R"(Shader "Lib/Other" { SubShader { Pass { Name "Tint" Blend One One Color [_Tint] } } })");
  space.write(
      "a.shader",
      R"(Shader "A" { Properties { _Tint ("", Color) = (0, 0, 0.2) } SubShader { Pass { ColorMask R } UsePass "Lib/Other/TINT" } })");
  EXPECT_THAT(space
                  .draw(kSmallScene +
                        "materials: {m: {shader: a.shader}}\nobjects: [{mesh: quad, material: m}]")
                  .at(0, 0),
              ElementsAre(255, 0, 51, 255));
  space.write("other.shader",
              R"(Shader "Lib/Other" { SubShader { Pass { Name "Tint" } } Fallback "A" })");
  EXPECT_EQ(error_from([&] { space.plan("materials: {m: {shader: a.shader}}"); }).rule,
            "shader-cycle");
}

TEST(Plan, HlslProgramHasNothingPredefined) {
  const Workspace space;
  space.write(
      "a.shader",
      R"(Shader "A" { HLSLINCLUDE float4x4 unity_ObjectToWorld, unity_MatrixVP; ENDHLSL SubShader { Pass { HLSLPROGRAM
    #pragma vertex v
    #pragma fragment f
    float4 v(float4 p : POSITION) : SV_POSITION { return mul(unity_MatrixVP, mul(unity_ObjectToWorld, p)); }
    float4 f() : SV_Target { return 0.2; }
    ENDHLSL } } })");
  EXPECT_THAT(space
                  .draw(kSmallScene +
                        "materials: {m: {shader: a.shader}}\nobjects: [{mesh: quad, material: m}]")
                  .at(0, 0),
              ElementsAre(51, 51, 51, 51));
}

TEST(Plan, OnlyAnUnsupportedFeatureLeadsToTheFallback) {
  const Workspace space;
  const auto file = space.write("a.shader",
                                "Shader \"A\" { SubShader { Pass {\nGLSLPROGRAM "
                                "ENDGLSL } } Fallback \"Unlit/Color\" }");
  const Drawn drawn = draw_file(file, {.size = glm::ivec2(32, 32)});
  ASSERT_EQ(drawn.diagnostics.size(), 1U);
  EXPECT_THAT(to_string(drawn.diagnostics[0]),
              testing::AllOf(HasSubstr("a.shader:2:1: warning: GLSLPROGRAM"),
                             HasSubstr("the Fallback 'Unlit/Color' draws in its place")));
  EXPECT_FALSE(check_file(file).ok());

  std::string broken = image_shader("float4 frag() : SV_Target { return oops; }");
  space.write("a.shader", broken.insert(broken.rfind('}'), "Fallback \"Unlit/Color\""));
  EXPECT_EQ(error_from([&] { draw_file(file); }).rule, "compile");
}

TEST(Plan, LinearSpaceDecodesColoursAndTextures) {
  const Workspace space;
  space.write_image("t.tga", 1, {{128, 128, 128, 255}});
  space.write(
      "a.shader",
      image_shader(
          "sampler2D _T, _B; float4 _C, _V; float4 frag(v2f_img i) : SV_Target { return "
          "float4(_C.r, _V.r, tex2D(_T, i.uv).r, tex2D(_B, i.uv).r); }",
          "",
          R"(_C ("", Color) = (0.5, 0, 0) _V ("", Vector) = (0.5, 0, 0) _T ("", 2D) = "" {} _B ("", 2D) = "bump" {})"));
  const Drawn drawn =
      space.draw(kSmallScene +
                 "color_space: linear\nmaterials: {m: {shader: a.shader, properties: {_T: t.tga, "
                 "_B: t.tga}}}\nobjects: [{mesh: quad, material: m}]");
  const auto near = [](int value) {
    return testing::AllOf(testing::Ge(value - 1), testing::Le(value + 1));
  };
  EXPECT_THAT(drawn.at(0, 0), ElementsAre(near(128), 188, near(128), 128));
}

TEST(Plan, ParticlesAreAPureFunctionOfSeedAndTime) {
  const Workspace space;
  const auto positions = [&](const std::string& time, const std::string& emitter) {
    const Frame frame = space.plan(kSmallScene + "time: " + time +
                                   "\nobjects: [{particles: {count: 50, " + emitter + "}}]");
    return (*frame.draws().at(0)->mesh)[Attribute::Position];
  };
  EXPECT_EQ(positions("1", "").size(), 200U);
  EXPECT_EQ(positions("1", ""), positions("1", ""));
  EXPECT_NE(positions("1", ""), positions("1.1", ""));
  EXPECT_NE(positions("1", ""), positions("1", "seed: 2"));
  EXPECT_TRUE(std::ranges::is_sorted(positions("1", "sort: depth"), std::greater{},
                                     [](const glm::vec4& p) { return p.z; }));
  // A box emits straight up, so height is age: speed × lifetime × the share of life.
  const auto rising = positions(
      "0",
      "shape: box, box: [0, 0, 0], speed: 2, lifetime: 5, size: [0, 1], sort: oldest_in_front");
  EXPECT_NEAR((rising[196].y + rising[197].y) / 2, 9.9, 1e-4);
  EXPECT_NEAR(rising[197].y - rising[196].y, 0.99, 1e-4);
}

TEST(BuiltIns, AllCompileWithoutAFinding) {
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(kSource / "data/shaders")) {
    const FileCheck check = check_file(entry.path());
    // Only the planner's own draws give these two their textures.
    const bool internal =
        entry.path().stem() == "ScreenSpaceShadows" || entry.path().stem() == "UrpSampling";
    for (const Diagnostics& list : {check.errors, check.findings}) {
      for (const Diagnostic& diagnostic : list)
        EXPECT_TRUE(internal && (diagnostic.rule == "unset-global" ||
                                 diagnostic.rule == "absent-camera-texture"))
            << to_string(diagnostic);
    }
    ++files;
  }
  EXPECT_GE(files, 20);
}

TEST(BuiltIns, StandardsRenderingModes) {
  const auto color = [](const std::string& mode, const std::string& alpha) {
    return Workspace()
        .draw(kSmallScene +
              "clear: {color: [0, 0, 1]}\nlights: []\nambient: [0, 0, 0]\nmaterials: {m: "
              "{properties: {_EmissionColor: [1, 0, 0], _Color: [1, 1, 1, " +
              alpha + "], _Mode: " + mode + "}}}\nobjects: [{mesh: quad, material: m}]")
        .at(4, 4);
  };
  EXPECT_THAT(color("Opaque", "0.2"), ElementsAre(255, 0, 0, 255));
  EXPECT_THAT(color("Cutout", "0.2"), ElementsAre(0, 0, 255, 255));
  EXPECT_THAT(color("Cutout", "0.6"), ElementsAre(255, 0, 0, 255));
  EXPECT_THAT(color("Fade", "0.2"), ElementsAre(51, 0, 204, 214));
  EXPECT_THAT(color("Transparent", "0.2"), ElementsAre(255, 0, 204, 255));
}

}  // namespace
}  // namespace impasto::test
