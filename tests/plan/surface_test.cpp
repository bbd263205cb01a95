// What `#pragma surface` generates: passes, state, inputs, lighting and messages.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <glm/glm.hpp>

#include "color.h"
#include "compiled.h"
#include "impasto/analysis.h"
#include "workspace.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kInput = "struct Input { float2 uv_MainTex; };\n";
const std::string kFading = "o.Albedo = 1; o.Alpha = IN.uv_MainTex.x;";

std::string surf(const std::string& body, const std::string& output = "SurfaceOutput") {
  return fmt::format("void surf(Input IN, inout {} o) {{ {} }}\n", output, body);
}

// The pragma is on line 3, and `code` starts on line 4. `before` and `after` are in the SubShader.
std::string surface_shader(const std::string& words, const std::string& code,
                           const std::string& before = "", const std::string& after = "") {
  return R"(Shader "Surface" { Properties { _MainTex ("", 2D) = "white" {} _Detail ("", 2D) = "" {})"
         R"( _Cutoff ("", Float) = 0.25 _SpecColor ("", Color) = (1, 0.5, 0.25, 1) })"
         "\nSubShader { " +
         before + " CGPROGRAM\n#pragma surface " + words + "\n" + code + "ENDCG " + after + "} }";
}

// A quad that fills the small stage and faces −Z. Its material is `m`.
std::string scene_with(const std::string& settings, const std::string& material = "",
                       const std::string& object = "mesh: quad") {
  return kSmallScene + settings + "\nmaterials: {m: {shader: s.shader, " + material +
         "}}\nobjects: [{material: m, " + object + "}]";
}

const std::string kDark = "hdr: true\nambient: [0, 0, 0]\nlights: []";
const std::string kShadowsAndALamp =
    "lights: [{rotation: [0, 0, 0], shadows: true, shadow_map_size: 32}, "
    "{type: point, position: [0, 0, -1]}]";

// The pixel that colours are read at, and its centre in the world.
constexpr int kColumn = 23, kRow = 11;
constexpr float kX = (kColumn + 0.5F) / 32 - 0.5F, kY = 0.5F - (kRow + 0.5F) / 32;

// Both backends run the same generated code, and native compiles it in a fraction of the time.
glm::vec4 color_of(const Frame& frame) {
  const Capture capture = renderer().render(frame, {.backend = Backend::Native});
  return capture.color_at(capture.index(kColumn, kRow));
}

testing::AssertionResult shows(const Frame& frame, const glm::vec4& expected) {
  const glm::vec4 actual = color_of(frame);
  const glm::vec4 slack = 0.002F * glm::max(glm::abs(expected), 1.0F);  // Two steps of a half.
  if (glm::all(glm::lessThanEqual(glm::abs(actual - expected), slack)))
    return testing::AssertionSuccess();
  const auto text = [](const glm::vec4& v) {
    return fmt::format("({}, {}, {}, {})", v.r, v.g, v.b, v.a);
  };
  return testing::AssertionFailure() << text(actual) << " is not " << text(expected);
}

// With shadows, the material's caster also draws the depth texture, and other things are drawn too.
bool is_own_pass(const Frame& frame, const Draw& draw) {
  return draw.label.material == "m" && frame.targets[draw.target].name != "depth_texture";
}

// Unity draws no shadows unless something casts one. This does, from behind the camera.
std::string with_a_caster(std::string scene) {
  return scene.insert(scene.size() - 1, ", {mesh: cube, position: [0, 0, -9]}");
}

// Each draw in a few words, which leave out what is at its default.
std::vector<std::string> passes_of(const Frame& frame) {
  const std::map<BlendFactor, const char*> factors = {{BlendFactor::One, "1"},
                                                      {BlendFactor::SrcAlpha, "a"},
                                                      {BlendFactor::OneMinusSrcAlpha, "1-a"}};
  std::vector<std::string> passes;
  for (const Draw* draw : frame.draws()) {
    if (!is_own_pass(frame, *draw)) continue;
    const RenderState& state = draw->state;
    std::string& text = passes.emplace_back(draw->target != 0   ? "caster"
                                            : draw->label.light ? "add"
                                                                : "base");
    if (state.blend.enabled()) {
      text += fmt::format(" blend({},{})", factors.at(state.blend.color.src),
                          factors.at(state.blend.color.dst));
    }
    if (state.depth_write) text += " zwrite";
    if (state.depth_test != Compare::LEqual) text += " ztest";
    if (state.cull != Cull::Back) text += " cull";
    if (draw->target == 0 && state.color_mask != kMaskRgba)
      text += state.color_mask == kMaskRgb ? " rgb" : " masked";
    if (draw->program->can_discard) text += " clip";
    if (draw->program->uses("_ShadowMapTexture")) text += " shadowed";
  }
  return passes;
}

TEST(Surface, OptionsChooseThePassesAndTheirState) {
  struct Case {
    std::string words;
    std::vector<std::string> passes;
  };
  const std::vector<std::string> opaque = {"base zwrite shadowed", "add blend(1,1)"};
  const std::vector<std::string> fade = {"base blend(a,1-a) rgb", "add blend(a,1) rgb"};
  const std::vector<std::string> premultiplied = {"base blend(1,1-a) rgb", "add blend(1,1) rgb"};
  const std::vector<Case> cases = {
      {"Lambert", opaque},
      {"Lambert keepalpha fullforwardshadows nolightmap nofog exclude_path:deferred", opaque},
      {"Lambert noforwardadd", {"base zwrite shadowed"}},
      {"Lambert noshadow", {"base zwrite", "add blend(1,1)"}},
      {"Lambert addshadow", {"caster zwrite", "base zwrite shadowed", "add blend(1,1)"}},
      {"Lambert alpha", fade},
      {"Lambert alpha:auto", fade},
      {"Lambert alpha:blend", fade},
      {"Lambert alpha:premul", premultiplied},
      {"Standard alpha", premultiplied},
      {"Standard alpha:fade", fade},
      {"Lambert alpha:fade addshadow", {"caster zwrite", fade[0], fade[1]}},
      {"Lambert alphatest:_Cutoff addshadow",
       {"caster zwrite clip", "base zwrite rgb clip shadowed", "add blend(1,1) rgb clip"}},
      {"Lambert alpha alphatest:_Cutoff", {fade[0] + " clip", fade[1] + " clip"}},
      {"Lambert decal:add", {"base blend(1,1) shadowed", "add blend(1,1)"}},
      {"Lambert decal:blend", {"base blend(a,1-a) shadowed", "add blend(a,1)"}}};
  const Workspace folder;
  for (const Case& c : cases) {
    SCOPED_TRACE(c.words);
    const char* output =
        c.words.starts_with("Standard") ? "SurfaceOutputStandard" : "SurfaceOutput";
    folder.write("s.shader", surface_shader("surf " + c.words, kInput + surf(kFading, output)));
    Diagnostics warnings;
    const Frame frame = plan_file(
        folder.write("scene.yaml", with_a_caster(scene_with(kShadowsAndALamp))), {}, warnings);
    EXPECT_EQ(passes_of(frame), c.passes);
    EXPECT_EQ(frame.draws().back()->label.queue, 2000);  // No option sets the queue.
    EXPECT_THAT(warnings,
                testing::Each(testing::Field(&Diagnostic::rule, "receiver-without-caster")));
  }
}

TEST(Surface, SharesItsSubShaderWithStateAndPasses) {
  struct Case {
    const char* name;
    std::string options, before, after;
    std::vector<std::string> passes;
  };
  const std::string second =
      "CGPROGRAM\n#pragma surface surf Lambert noforwardadd\n" + kInput + surf(kFading) + "ENDCG";
  const std::vector<Case> cases = {
      {"the SubShader's state, but for what a pass must have",
       "keepalpha addshadow noshadow",
       "Cull Off ZTest Always ZWrite Off Blend SrcAlpha OneMinusSrcAlpha",
       "",
       {"caster blend(a,1-a) zwrite cull", "base blend(a,1-a) ztest cull",
        "add blend(1,1) ztest cull"}},
      {"a depth prime",
       "alpha noforwardadd",
       "Pass { ColorMask 0 }",
       "",
       {"base zwrite masked", "base blend(a,1-a) rgb"}},
      {"state between two programs",
       "noforwardadd",
       "Cull Front",
       "Cull Back " + second,
       {"base zwrite cull shadowed", "base zwrite shadowed"}},
      {"what alpha leaves behind",
       "alpha noforwardadd",
       "",
       "Pass {} ZWrite On Pass {}",
       {"base blend(a,1-a) rgb", "base rgb", "base zwrite rgb"}},
      {"the Fallback's caster",
       "noforwardadd",
       "",
       "} Fallback \"Diffuse\" SubShader {",
       {"caster zwrite", "base zwrite shadowed"}}};
  const Workspace folder;
  for (const Case& c : cases) {
    folder.write("s.shader", surface_shader("surf Lambert " + c.options, kInput + surf(kFading),
                                            c.before, c.after));
    EXPECT_EQ(passes_of(folder.plan(with_a_caster(scene_with(kShadowsAndALamp)))), c.passes)
        << c.name;
  }
}

TEST(Surface, UsePassTakesBothForwardPasses) {
  const Workspace folder;
  folder.write("owner.shader", surface_shader("surf Lambert addshadow", kInput + surf(kFading)));
  folder.write("s.shader", R"(Shader "User" { SubShader { UsePass "Surface/FORWARD" } })");
  EXPECT_THAT(passes_of(folder.plan(with_a_caster(scene_with(kShadowsAndALamp)))),
              ElementsAre("base zwrite shadowed", "add blend(1,1)"));
}

TEST(Surface, EveryPassDiscardsBelowTheCutoff) {
  const Workspace folder;
  folder.write("s.shader",
               surface_shader("surf Lambert alphatest:_Cutoff addshadow", kInput + surf(kFading)));
  const Drawn drawn = folder.draw(scene_with(kShadowsAndALamp));
  ASSERT_EQ(drawn.capture.draws.size(), 5U);
  for (const std::size_t index : {0, 1, 3, 4}) {  // All but the screen-space shadows.
    const DrawResult& draw = drawn.capture.draws[index];
    const auto shaded = static_cast<double>(draw.counts[Counter::Shaded]);
    EXPECT_GT(shaded, 200);
    EXPECT_NEAR(draw.counts[Counter::Discarded] / shaded, 0.25, 0.03);
  }
  EXPECT_EQ(drawn.count(Counter::Discarded, 7, 0), 2U);
  EXPECT_EQ(drawn.count(Counter::Passed, 8, 0), 2U);
  const Diagnostics findings = lint(drawn.frame);
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].rule, "clip-in-geometry-queue");
  EXPECT_EQ(findings[0].where.line, 3);
}

TEST(Surface, OnlyADecalMayBlendInAnOpaqueQueue) {
  const Workspace folder;
  const auto findings = [&](const std::string& option) {
    folder.write("s.shader", surface_shader("surf Lambert " + option, kInput + surf("")));
    return lint(folder.plan(scene_with("")));
  };
  EXPECT_THAT(findings("decal:blend"), IsEmpty());
  EXPECT_THAT(findings("alpha"),
              ElementsAre(testing::Field(&Diagnostic::rule, "blend-in-opaque-queue")));
}

TEST(Surface, AlphaReachesTheTarget) {
  const std::vector<std::pair<std::string, glm::vec4>> cases = {
      {"", {1, 0, 0, 1}},
      {"keepalpha", {1, 0, 0, 0.25}},
      {"alpha:fade", {0.25, 0, 0.75, 0.5}},
      {"alpha:premul", {1, 0, 0.75, 0.5}}};
  const Workspace folder;
  for (const auto& [option, color] : cases) {
    folder.write("s.shader", surface_shader("surf Lambert " + option,
                                            kInput + surf("o.Emission.r = 1; o.Alpha = 0.25;")));
    EXPECT_TRUE(shows(folder.plan(scene_with(kDark + "\nclear: {color: [0, 0, 1, 0.5]}")), color))
        << option;
  }
}

struct Field {
  std::string expression;
  glm::vec3 value;
};

// One program shows each expression in turn as its emission.
void expect_fields(const std::string& options, const std::string& declarations,
                   const std::string& opening, const std::string& object,
                   const std::vector<Field>& fields) {
  std::string body = opening;
  for (std::size_t i = 0; i < fields.size(); ++i)
    body += fmt::format("if (_Field == {}) o.Emission = {};", i, fields[i].expression);
  const Workspace folder;
  folder.write("s.shader",
               surface_shader("surf Lambert " + options,
                              "float _Field;\n" + declarations + surf(body), "Cull Off"));
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::string properties = fmt::format(
        "properties: {{_Field: {}, _MainTex: {{tiling: [2, 3], offset: [0.5, 0.25]}}}}", i);
    EXPECT_TRUE(shows(folder.plan(scene_with(kDark, properties, object)), {fields[i].value, 1}))
        << fields[i].expression;
  }
}

TEST(SurfaceInput, FieldsAreInWorldSpace) {
  // The quad is turned by 45° about Y, and so is stretched to fill the stage.
  const float half = std::sqrt(0.5F);
  expect_fields("",
                "struct Input { float2 uv_MainTex, uv_Detail; float3 worldPos, worldNormal, "
                "viewDir, worldRefl; float4 screenPos; float4 tint : COLOR; float side : VFACE; "
                "};\n",
                "", "mesh: quad, rotation: [0, 45, 0], scale: [1.41421356, 1, 1]",
                {{"float3(IN.uv_MainTex, 0)", {(kX + 0.5F) * 2 + 0.5F, (kY + 0.5F) * 3 + 0.25F, 0}},
                 {"float3(IN.uv_Detail, 0)", {kX + 0.5F, kY + 0.5F, 0}},
                 {"IN.worldPos", {kX, kY, -kX}},
                 {"IN.worldNormal", {-half, 0, -half}},
                 {"o.Normal", {-half, 0, -half}},
                 {"IN.viewDir", glm::normalize(glm::vec3(-kX, -kY, kX - 5))},
                 {"IN.worldRefl", glm::reflect(glm::normalize(glm::vec3(kX, kY, 5 - kX)),
                                               glm::vec3(-half, 0, -half))},
                 {"float3(IN.screenPos.xy / IN.screenPos.w, 0)", {kX + 0.5F, kY + 0.5F, 0}},
                 {"IN.tint.rgb", {1, 1, 1}},
                 {"IN.side", {1, 1, 1}}});
}

TEST(SurfaceInput, WritingNormalMovesToTangentSpace) {
  // Turned so, the quad's U runs along +Y, its V along −X, and its normal along −Z.
  const glm::vec3 view = glm::normalize(glm::vec3(-kX, -kY, -5));
  const glm::vec3 bent(0, 0.6, -0.8);
  expect_fields("",
                "struct Input { float3 viewDir, worldNormal, worldRefl; INTERNAL_DATA };\n"
                "void bend(out float3 normal) { normal = float3(0.6, 0, 0.8); }\n",
                "bend(o.Normal);", "mesh: quad, rotation: [0, 0, 90]",
                {{"IN.viewDir", {view.y, -view.x, -view.z}},
                 {"WorldNormalVector(IN, o.Normal)", bent},
                 {"WorldNormalVector(IN, float3(0, 1, 0))", {-1, 0, 0}},
                 {"WorldReflectionVector(IN, o.Normal)", glm::reflect(-view, bent)}});
}

TEST(SurfaceInput, TheVertexFunctionMovesVerticesAndFillsFields) {
  // The quad is seen from behind.
  expect_fields("vertex:vert", R"(
struct Pair { float a, b; };
struct Input {
  float2 uv_Detail, uv2_MainTex, uvOwn;
  float3 worldPos, before;
  float4 tint : COLOR;
  float side : VFACE;
  float list[2];
  float2x2 grid;
  Pair pair;
  int whole;
};
void vert(inout appdata_full v, out Input o) {
  UNITY_INITIALIZE_OUTPUT(Input, o);
  o.before = v.vertex.xyz;
  o.uvOwn = float2(3, 4);
  o.list[1] = 5;
  o.grid = float2x2(1, 2, 3, 4);
  o.pair.b = 6;
  o.whole = 7;
  v.vertex.xyz = v.vertex.xyz * 2 + v.normal;
  v.texcoord1.xy = float2(0.125, 0.75);
  v.color = float4(0.1, 0.2, 0.3, 0.4);
}
)",
                "", "mesh: quad, rotation: [0, 180, 0]",
                {{"IN.before", {-kX / 2, kY / 2, 0}},
                 {"IN.worldPos", {kX, kY, 1}},
                 {"float3(IN.uv_Detail, 0)", {0.5F - kX / 2, 0.5F + kY / 2, 0}},
                 {"float3(IN.uv2_MainTex, 0)", {0.75, 2.5, 0}},
                 {"float3(IN.uvOwn, IN.side)", {3, 4, -1}},
                 {"IN.tint.gba", {0.2, 0.3, 0.4}},
                 {"float3(IN.list[1], IN.pair.b, IN.whole)", {5, 6, 7}},
                 {"float3(IN.grid[0], IN.grid[1].x)", {1, 2, 3}}});
}

TEST(SurfaceInput, AKeywordMayChangeTheStructAndTheSpace) {
  const Workspace folder;
  folder.write("s.shader", surface_shader("surf Lambert", R"(#pragma shader_feature BUMPY
struct Input {
  float3 viewDir;
#ifdef BUMPY
  float2 uv_Detail;
#endif
};
void surf(Input IN, inout SurfaceOutput o) {
  o.Emission.b = sign(IN.viewDir.z);
#ifdef BUMPY
  o.Emission.rg = IN.uv_Detail;
  o.Normal = float3(0, 0, 1);
#endif
}
)"));
  EXPECT_TRUE(shows(folder.plan(scene_with(kDark)), {0, 0, -1, 1}));
  EXPECT_TRUE(
      shows(folder.plan(scene_with(kDark, "keywords: [BUMPY]")), {kX + 0.5F, kY + 0.5F, 1, 1}));
}

TEST(Surface, TheUsersNamesDoNotMeetTheGeneratedOnes) {
  const Workspace folder;
  folder.write("s.shader", surface_shader("given Lambert", kInput + R"(
#define place 0.25
#define at(x) (2 * x)
static const float result = 0.75;
struct SurfaceOutputStandard { float own; };
void given(Input i, inout SurfaceOutput s) { s.Emission = float3(place, at(place), result); }
)"));
  EXPECT_TRUE(shows(folder.plan(scene_with(kDark)), {0.25, 0.5, 0.75, 1}));
}

// A sun 20° to one side of the quad's normal, and a weaker light 60° to the other.
const std::string kTwoLights =
    "hdr: true\nambient: [0.1, 0.2, 0.3]\nlights: [{rotation: [0, 20, 0], color: [1, 0.9, 0.8]}, "
    "{rotation: [0, -60, 0], color: [0.2, 0.4, 0.1]}]";

TEST(SurfaceLighting, ModelsFollowTheirFormulas) {
  const auto from = [](float degrees) {
    return glm::vec3(-std::sin(glm::radians(degrees)), 0, -std::cos(glm::radians(degrees)));
  };
  const glm::vec3 albedo(0.8, 0.6, 0.4);
  const glm::vec3 glow(0.05, 0, 0);
  const glm::vec3 ambient = albedo * glm::vec3(0.1, 0.2, 0.3);
  const glm::vec3 view = glm::normalize(glm::vec3(-kX, -kY, -5));
  const glm::vec3 sun(1, 0.9, 0.8);
  const auto both = [&](const auto& model) {
    return sun * model(from(20)) + glm::vec3(0.2, 0.4, 0.1) * model(from(-60));
  };
  const auto lambert = [&](const glm::vec3& light) { return albedo * -light.z; };
  const auto halfway = [&](const glm::vec3& light) { return glm::normalize(light + view); };
  const auto shine = [&](const glm::vec3& light) {
    return glm::vec3(1, 0.5, 0.25) * 0.5F * std::pow(-halfway(light).z, 16.0F);
  };
  const auto bent = [&](const glm::vec3& light) {
    return albedo * glm::dot(light, glm::vec3(0.6, 0, -0.8));
  };
  // At 60° from the light, the harmonics give 59/136 of it. They add to ambient in linear space.
  glm::vec3 harmonic = albedo;
  for (int c = 0; c < 3; ++c) {
    harmonic[c] *=
        static_cast<float>(linear_to_srgb(srgb_to_linear(glm::vec3(0.1, 0.2, 0.3)[c]) +
                                          srgb_to_linear(glm::vec3(0.2, 0.4, 0.1)[c]) * 59 / 136));
  }
  struct Case {
    std::string words, code;
    glm::vec3 color;
    std::string more;  // For the surface function.
  };
  const std::vector<Case> cases = {
      {"Lambert", "", both(lambert) + ambient + glow},
      {"Lambert noambient", "", both(lambert) + glow},
      {"Lambert", "", both(bent) + ambient + glow, "o.Normal = float3(3, 0, 4);"},
      {"BlinnPhong", "", both(lambert) + both(shine) + ambient + glow},
      {"BlinnPhong noforwardadd", "",
       sun * (lambert(from(20)) + shine(from(20))) + harmonic + glow},
      {"Lambert noforwardadd novertexlights", "", sun * lambert(from(20)) + ambient + glow},
      {"Lambert finalcolor:halve",
       "void halve(Input IN, SurfaceOutput o, inout fixed4 c) { c.rgb = c.rgb / 2 + o.Emission; }",
       (both(lambert) + ambient + glow) / 2.0F + 2.0F * glow},
      {"Wrap",
       "half4 LightingWrap(SurfaceOutput s, half3 light, half atten) { return half4(s.Albedo * "
       "_LightColor0.rgb * (dot(s.Normal, light) / 2 + 0.5) * atten, 1); }",
       both([&](const glm::vec3& light) { return albedo * (0.5F - light.z / 2); }) + ambient +
           glow},
      {"Half halfasview",
       "half4 LightingHalf(SurfaceOutput s, half3 light, half3 view, half atten) { return "
       "half4(_LightColor0.rgb * view, 1); }",
       both(halfway) + ambient + glow},
      {"Own",
       "half4 LightingOwn(SurfaceOutput s, half3 view, UnityGI gi) { return half4(gi.light.color * "
       "view + gi.indirect.diffuse, 1); }\n"
       "void LightingOwn_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { "
       "gi.indirect.diffuse = data.worldPos; }",
       both([&](const glm::vec3&) { return view; }) + glm::vec3(kX, kY, 0) + glow}};
  const Workspace folder;
  for (const Case& c : cases) {
    const std::string body =
        "o.Albedo = float3(0.8, 0.6, 0.4); o.Emission.r = 0.05; o.Specular = 0.125; o.Gloss = 0.5;";
    folder.write("s.shader",
                 surface_shader("surf " + c.words, kInput + c.code + surf(body + c.more)));
    const Frame frame = folder.plan(scene_with(kTwoLights));
    const glm::vec4 expected(c.color, frame.draws().size());  // Each pass adds 1 to alpha.
    EXPECT_TRUE(shows(frame, expected)) << c.words << c.more;
  }
}

TEST(SurfaceLighting, LampsAndShadowsFallAsOnTheBuiltInDiffuse) {
  const Workspace folder;
  folder.write("s.shader",
               surface_shader("surf Lambert addshadow", kInput + surf("o.Albedo = 1;")));
  const auto draw = [&](const std::string& shader) {
    Drawn drawn{folder.plan(kSmallScene + "materials: {m: {shader: " + shader + R"(}}
lights: [{rotation: [0, 45, 0], color: [0.7, 0, 0], shadows: true, shadow_map_size: 64},
         {type: point, position: [0.3, 0.3, -0.3], range: 2, color: [0, 0.6, 0]},
         {type: spot, position: [0, -0.3, -1], range: 5, color: [0, 0, 0.6]}]
objects: [{mesh: quad, material: m},
          {mesh: quad, material: m, position: [-0.25, 0, -0.5], scale: 0.25}])")};
    drawn.capture = renderer().render(drawn.frame, {.backend = Backend::Native});
    return drawn;
  };
  const Drawn surface = draw("s.shader");
  const Drawn built_in = draw("Diffuse");
  EXPECT_EQ(passes_of(surface.frame), passes_of(built_in.frame));
  EXPECT_EQ(surface.at(24, 16)[0], 51);  // In the shadow there is only ambient light.
  EXPECT_GT(surface.at(24, 4)[0], 150);
  EXPECT_GT(surface.at(24, 4)[1], 100);
  EXPECT_GT(surface.at(16, 26)[2], 100);
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) {
      for (int c = 0; c < 3; ++c)
        ASSERT_NEAR(surface.at(x, y)[c], built_in.at(x, y)[c], 1) << x << ", " << y;
    }
  }
}

TEST(SurfaceLighting, StandardAgreesWithTheBuiltInShader) {
  const Workspace folder;
  const glm::vec4 expected = color_of(folder.plan(kSmallScene + kTwoLights + R"(
materials: {m: {properties: {_Color: [0.8, 0.6, 0.4], _Metallic: 0.5, _Glossiness: 0.5}}}
objects: [{mesh: quad, material: m}])"));
  EXPECT_GT(expected.r, 0.5);
  // The second is the first in other terms, but for the share of light that is left to diffuse.
  const std::string metallic = "o.Albedo = float3(0.8, 0.6, 0.4); o.Metallic = 0.5;";
  const std::string specular =
      "float3 base = float3(0.8, 0.6, 0.4);"
      "o.Specular = (unity_ColorSpaceDielectricSpec.rgb + base) / 2;"
      "o.Albedo = base * unity_ColorSpaceDielectricSpec.a / 2 / (1 - o.Specular.r);";
  const std::string wrapper = R"(#include "UnityPBSLighting.cginc"
half4 LightingOwn(SurfaceOutputStandard s, half3 view, UnityGI gi) {
  half4 c = LightingStandard(s, view, gi);
  c.rgb += UNITY_BRDF_GI(s.Albedo, 0, 1, s.Smoothness, s.Normal, view, s.Occlusion, gi);
  return c;
}
void LightingOwn_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) { UNITY_GI(gi, s, data); }
)";
  const std::string smooth = "o.Smoothness = 0.5;";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"Standard", surf(metallic + smooth, "SurfaceOutputStandard")},
      {"StandardSpecular", surf(specular + smooth, "SurfaceOutputStandardSpecular")},
      {"Own", wrapper + surf(metallic + smooth, "SurfaceOutputStandard")}};
  for (const auto& [model, code] : cases) {
    folder.write("s.shader", surface_shader("surf " + model, kInput + code));
    EXPECT_TRUE(shows(folder.plan(scene_with(kTwoLights)), expected)) << model;
  }
}

struct Mistake {
  std::string words, code;
  int line;
  std::string rule, text;
  std::string before;
};

void expect_message(const Diagnostic& diagnostic, const Mistake& mistake) {
  SCOPED_TRACE(mistake.words + ": " + to_string(diagnostic));
  EXPECT_THAT(diagnostic.where.file, testing::EndsWith("/s.shader"));
  EXPECT_EQ(diagnostic.where.line, mistake.line);
  EXPECT_EQ(diagnostic.rule, mistake.rule);
  EXPECT_THAT(to_string(diagnostic), HasSubstr(mistake.text));
}

Diagnostics check(const Mistake& mistake) {
  const Workspace folder;
  folder.write("s.shader", surface_shader(mistake.words, mistake.code, mistake.before));
  Diagnostics warnings;
  plan_file(folder.write("scene.yaml", scene_with("")), {}, warnings);
  return warnings;
}

TEST(SurfaceMessages, ErrorsPointIntoTheUsersFile) {
  const std::string plain = kInput + surf("");
  const std::string lean = "struct Lean { float4 vertex : POSITION; float3 normal : NORMAL; };\n";
  const std::vector<Mistake> mistakes = {
      {"surf", plain, 3, "surface-pragma", "a lighting model"},
      {"surf Lambert alpha:fad", plain, 3, "surface-pragma", "did you mean 'fade'"},
      {"surf Lambert decal", plain, 3, "surface-pragma", "'decal:'"},
      {"surf Lambert vertex: vert", plain, 3, "surface-pragma", "with no space"},
      {"surf Lambert exclude_path:forward", plain, 3, "unsupported", "Deferred"},
      {"surff Lambert", plain, 3, "surface-function", "did you mean 'surf'"},
      {"surf Lambret", plain, 3, "surface-function", "did you mean 'LightingLambert'"},
      {"surf Standard", plain, 3, "surface-function", "takes a SurfaceOutputStandard"},
      {"surf Lambert", kInput + surf("", "SurfaceOutputStandard"), 3, "surface-function",
       "fills a SurfaceOutputStandard"},
      {"surf Lambert", kInput + "void surf(Input IN, SurfaceOutput o) {}\n", 3, "surface-function",
       "wrong parameters"},
      {"surf Lambert finalcolor:tint", plain, 3, "surface-function", "'tint' is not defined"},
      {"surf Own", plain + "half4 LightingOwn(SurfaceOutput s, UnityGI gi) { return 1; }\n", 3,
       "surface-function", "'LightingOwn_GI' is not defined"},
      {"surf Own", kInput + "struct Bare { float3 Albedo; };\n" + surf("", "Bare"), 3,
       "surface-function", "no member 'Normal'"},
      {"surf Lambert vertex:vert", plain + lean + "void vert(inout Lean v) {}\n", 3,
       "surface-function", "no member 'texcoord'"},
      {"surf Lambert", kInput + "\n" + surf("o.Albedo = missing;"), 6, "compile", "'missing'"},
      {"surf Standard", kInput + surf("o.Gloss = 1;", "SurfaceOutputStandard"), 5, "compile",
       "Gloss"},
      {"surf Lambert", kInput + "void surf(Input IN, inout SurfaceOutput o)) {}\n", 5, "compile",
       "syntax error"},
      {"surf Lambert", "#include \"Absent.cginc\"\n" + plain, 4, "compile", "Absent.cginc"},
      {"surf Lambert", plain + "ENDCG } SubShader { Pass {} //\n CGPROGRAM\n", 7, "syntax",
       "no '#pragma surface'"},
      {"surf Lambert", plain + "ENDCG } CGINCLUDE\n", 3, "surface-pragma", "in the SubShader",
       "Pass {"}};
  for (const Mistake& mistake : mistakes)
    expect_message(error_from([&] { check(mistake); }), mistake);
}

TEST(SurfaceMessages, WhatHasNoEffectIsNamed) {
  const std::string plain = kInput + surf("");
  const std::vector<Mistake> mistakes = {
      {"surf Lambert addshadows", plain, 3, "unknown-surface-option", "did you mean 'addshadow'"},
      {"surf Lambert alpha decal:add", plain, 3, "surface-pragma", "replaces the blending"},
      {"surf Lambert tessphong:_Cutoff", plain, 3, "surface-pragma", "without 'tessellate:'"},
      {"surf Lambert alphatest:_Cutof", plain, 2, "unset-global", "reads _Cutof,"},
      {"surf Lambert", "#pragma vertex vert\n" + plain, 4, "surface-pragma", "vertex:NAME"},
      {"surf Lambert alpha", plain, 2, "surface-overrides-state", "ZWrite", "ZWrite On"},
      {"surf Lambert decal:add", plain, 2, "surface-overrides-state", "Blend",
       "Blend DstColor Zero"}};
  for (const Mistake& mistake : mistakes) {
    const Diagnostics warnings = check(mistake);
    ASSERT_EQ(warnings.size(), 1U) << mistake.words;
    expect_message(warnings[0], mistake);
  }
}

// The vertex function shrinks the new vertices too, so only the middle of the stage is covered.
TEST(Surface, TessellateCutsByItsFunction) {
  const std::tuple<const char*, const char*, std::uint64_t> cases[] = {
      {"", "5", 2 * 37},
      // The corners are 5.05 from the camera.
      {"", "UnityDistanceBasedTess(a.vertex, b.vertex, c.vertex, 6, 7, 3)", 2 * 13},
      {"", "UnityDistanceBasedTess(a.vertex, b.vertex, c.vertex, 1, 2, 3)", 2},
      // Edges of 1 and 1.4 are 6.4 and 9 pixels by Unity's measure, so they get 3 and 5 segments.
      {"tessphong:_Cutoff", "UnityEdgeLengthBasedTessCull(a.vertex, b.vertex, c.vertex, 2.5, 0)",
       2 * 15},
      {"",
       "UnityEdgeLengthBasedTessCull(a.vertex + float4(3, 0, 0, 0), b.vertex + float4(3, 0, 0, 0), "
       "c.vertex + float4(3, 0, 0, 0), 2.5, 1)",
       0}};
  const Workspace space;
  for (const auto& [words, factors, triangles] : cases) {
    space.write(
        "s.shader",
        surface_shader(
            fmt::format("surf Lambert vertex:shrink tessellate:cut {}", words),
            fmt::format(
                "#include \"Tessellation.cginc\"\nfloat _Cutoff;\n{}{}"
                "void shrink(inout appdata_full v) {{ v.vertex.xy /= 2; }}\n"
                "float4 cut(appdata_full a, appdata_full b, appdata_full c) {{ return {}; }}\n",
                kInput, surf("o.Emission = IN.uv_MainTex.x;"), factors)));
    const Frame frame = space.plan(scene_with(""));
    const Capture capture = renderer().render(frame, {.count = Counting::All});
    EXPECT_EQ(capture.draws.at(0).primitives.tessellated, triangles) << factors;
    EXPECT_EQ(capture.draws[0].counts[Counter::Passed], triangles > 0 ? 16U * 16 : 0) << factors;
    EXPECT_NEAR(capture.color_at(capture.index(20, 16)).r, triangles > 0 ? 12.5 / 16 : 0, 0.01);
  }
}

}  // namespace
}  // namespace impasto::test
