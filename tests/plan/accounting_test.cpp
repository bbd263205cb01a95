// What a frame owns up to, and the parts of a shader that decide which of it runs.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "compiled.h"
#include "planned.h"

namespace impasto::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kPlainCode = "float4 frag() : SV_Target { return 1; }";
const std::string kBufferCode =
    "RWStructuredBuffer<float4> _B; float4 frag() : SV_Target { return _B[0]; }";

std::string pass_of(const std::string& state, const std::string& code = kPlainCode) {
  return fmt::format(
      "Pass {{ {}\nCGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n#include "
      "\"UnityCG.cginc\"\n{}\nENDCG }}",
      state, code);
}

std::string shader_of(const std::string& first, const std::string& rest) {
  return fmt::format("Shader \"A\" {{ SubShader {{ {} }}\n{} }}", first, rest);
}

TEST(Accounting, WhatStandsInForASubShader) {
  enum Verdict { kExact, kApproximate, kLeftOut };
  struct Case {
    const char* name;
    std::string first, rest;
    const char* drawn;  // The shaders of the draws.
    Verdict verdict;
  };
  const std::string fallback = "Fallback \"Diffuse\"",
                    later = "SubShader { " + pass_of("Cull Off") + " }";
  const auto with = [](const char* pragma) {
    return pass_of("", std::string(pragma) + "\n" + kPlainCode);
  };
  const std::string urp = R"(Tags { "RenderPipeline" = "UniversalPipeline" } )" + pass_of("");
  const std::string package =
      R"(PackageRequirements { "com.unity.render-pipelines.universal": "12.0" } )";
  const char* diffuse = "Legacy Shaders/Diffuse;";
  const Case cases[] = {
      {"blended, with a Fallback", pass_of("Blend One One", kBufferCode), fallback, "", kLeftOut},
      {"blended, with a later one", pass_of("Blend One One", kBufferCode), later, "", kLeftOut},
      {"opaque, so it must still hide things", pass_of("", kBufferCode), fallback, diffuse,
       kLeftOut},
      {"opaque, with a later one", pass_of("", kBufferCode), later, "A later;", kLeftOut},
      {"for URP alone, which the scene then uses", urp, fallback, "A;", kExact},
      {"for URP by its LightMode", pass_of(R"(Tags { "LightMode" = "UniversalForward" })"),
       fallback, "A;", kExact},
      {"for HDRP alone", R"(Tags { "RenderPipeline" = "HDRenderPipeline" } )" + pass_of(""),
       fallback, diffuse, kLeftOut},
      {"for URP, and then for this pipeline", urp, later, "A later;", kExact},
      {"needs URP's package", package + pass_of(""), later, "A later;", kExact},
      {"one pass needs it", pass_of(package) + pass_of(""), "", "A;", kApproximate},
      {"only another platform", with("#pragma only_renderers metal d3d11"), later, "A later;",
       kExact},
      {"only this one", with("#pragma only_renderers metal glcore"), later, "A;", kExact},
      {"excludes this one", pass_of("") + with("#pragma exclude_renderers glcore"), later,
       "A later;", kExact},
      {"excludes another", with("#pragma exclude_renderers gles d3d11"), later, "A;", kExact},
      {"excludes it in a branch not taken",
       with("#ifdef SHADER_API_METAL\n#pragma only_renderers metal\n#endif"), later, "A;", kExact},
      {"excludes it in a branch taken",
       with("#if UNITY_VERSION > 500\n#pragma only_renderers metal\n#endif"), later, "A later;",
       kExact},
      {"another platform, with a Fallback", with("#pragma only_renderers metal"), fallback,
       "Legacy Shaders/Diffuse;Legacy Shaders/Diffuse;", kApproximate},
      {"is written in GLSL", "Pass { GLSLPROGRAM ENDGLSL }", later, "A later;", kLeftOut}};
  const Workspace space;
  for (const Case& c : cases) {
    SCOPED_TRACE(c.name);
    const auto [frame, messages] =
        plan_shader(space, shader_of(c.first, c.rest), "", "lights: [{}, {type: point}]");
    std::string drawn;
    for (const Draw* draw : frame.draws())
      drawn += draw->label.shader + (draw->state.cull == Cull::Off ? " later;" : ";");
    EXPECT_EQ(drawn, c.drawn);
    EXPECT_EQ(frame.accounting.complete(), c.verdict != kLeftOut);
    EXPECT_EQ(frame.accounting.renderers.left_out, c.verdict == kLeftOut ? 1U : 0U);
    EXPECT_EQ(frame.accounting.approximate.size(), c.verdict == kApproximate ? 1U : 0U);
    EXPECT_EQ(messages.empty(), c.verdict == kExact && drawn == "A;") << messages;
  }
  EXPECT_THAT(error_from([&] {
                plan_shader(space, shader_of(with("#pragma only_renderers metal"), ""));
              }).message,
              HasSubstr("'#pragma only_renderers metal' leaves out OpenGL"));
}

TEST(Accounting, WhatIsOutOfViewIsNotLeftOut) {
  const Workspace space;
  space.write("a.shader", shader_of(pass_of("Blend One One", kBufferCode), "Fallback \"Diffuse\""));
  const Accounting accounting = space
                                    .plan(kSmallScene + R"(materials: {m: {shader: a.shader}}
objects: [{name: seen, mesh: quad, material: m}, {mesh: quad, material: m, position: [9, 0, 0]}, {mesh: quad}])")
                                    .accounting;
  ASSERT_EQ(accounting.left_out.size(), 1U);
  EXPECT_EQ(accounting.left_out[0].object, "seen");
  EXPECT_THAT(accounting.left_out[0].cause,
              AllOf(HasSubstr("a.shader:"), HasSubstr("writable buffers")));
  const RendererCounts& renderers = accounting.renderers;
  EXPECT_THAT((std::array{renderers.drawn, renderers.culled, renderers.left_out}),
              ElementsAre(1, 1, 1));
}

TEST(Accounting, AShaderThatReadsWhatNothingSetsIsApproximate) {
  const Workspace space;
  space.write_image("t.tga", 1, {{1, 2, 3, 4}});
  const auto causes = [&](const std::string& code, const std::string& material = "",
                          const std::string& settings = "") {
    const std::string shader = shader_of(pass_of("", code), "Fallback \"Diffuse\"");
    std::string text;
    for (const Approximation& part :
         plan_shader(space, shader, material, settings).frame.accounting.approximate)
      text += part.object + ": " + part.cause;
    return text;
  };
  const std::string reads =
      "sampler2D _Map; float4 _Map_ST, _Color, _Unread;\n"
      "float4 frag(v2f_img i) : SV_Target { return tex2D(_Map, TRANSFORM_TEX(i.uv, _Map)) * "
      "_Color; }";
  EXPECT_EQ(causes(reads), "q: its shader reads _Color, _Map, which nothing sets");
  EXPECT_EQ(causes(reads, "properties: {_Map: t.tga}"),
            "q: its shader reads _Color, which nothing sets");
  EXPECT_EQ(causes(reads, "", "globals: {_Map: t.tga, _Color: [1, 0, 0, 1]}"), "");
  EXPECT_THAT(causes("float _Weights[4]; float4 frag() : SV_Target { return _Weights[1]; }"),
              HasSubstr("_Weights"));
  EXPECT_THAT(
      causes(
          "sampler2D _GrabTexture; float4 frag() : SV_Target { return tex2D(_GrabTexture, 0); }"),
      HasSubstr("_GrabTexture"));
  EXPECT_EQ(causes("sampler2D _CameraDepthTexture; float4 frag() : SV_Target { return "
                   "tex2D(_CameraDepthTexture, 0) + _Time + unity_FogColor; }"),
            "");
}

TEST(Accounting, APropertyGoesBeforeAGlobal) {
  const Workspace space;
  const Frame frame =
      plan_shader(
          space,
          image_shader("float _Own, _Shared; float4 frag() : SV_Target { return _Own + _Shared; }",
                       "Cull [_Side]", R"(_Own ("", Float) = 1)"),
          "", "globals: {_Own: 2, _Shared: 3, _Side: 1}")
          .frame;
  const Draw& draw = *frame.draws().at(0);
  EXPECT_EQ(draw.bindings.parent->values.at("_Own")[0].x, 1);
  EXPECT_EQ(draw.bindings.parent->values.at("_Shared")[0].x, 3);
  EXPECT_EQ(draw.state.cull, Cull::Front);
}

TEST(Accounting, WhatAModelLacksIsListed) {
  const Workspace space;
  const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl leaf\nf 1 2 3\n";
  const auto of = [&](const std::string& obj, const char* material = "") {
    space.write("m.obj", obj);
    return space
        .plan(kSmallScene + "materials: {own: {}}\nobjects: [{name: tree, mesh: m.obj, " +
              material + "}]")
        .accounting;
  };
  for (const std::string map : {"map_Kd", "map_d", "map_Ke", "bump", "norm"}) {
    space.write("m.mtl", "newmtl leaf\n" + map + " gone.png\n");
    EXPECT_THAT(
        of("mtllib m.mtl\n" + triangle).approximate,
        ElementsAre(Approximation{"tree", "the texture 'gone.png' is missing, or cannot be read"}))
        << map;
  }
  EXPECT_THAT(of(triangle).approximate,
              ElementsAre(Approximation{"tree", "the material 'leaf' is missing"}));
  EXPECT_THAT(of(triangle, "material: own").approximate, IsEmpty());
  EXPECT_TRUE(of(triangle).complete());
  EXPECT_EQ(of(triangle + "surf 0 1 0 1 1 2 3\n").left_out.at(0).object, "tree");
}

TEST(Accounting, WhatHasNoEffectIsNamed) {
  const Workspace space;
  for (const char* state : {"Blend 1 One One", "BlendOp 2 Max", "ColorMask R 1"}) {
    const auto [frame, messages] = plan_shader(space, image_shader(kPlainCode, state));
    EXPECT_THAT(messages, AllOf(HasSubstr("a.shader:2:"), HasSubstr("[other-render-target]")))
        << state;
    EXPECT_EQ(frame.draws().at(0)->state, RenderState{}) << state;
  }
  const auto [frame, messages] = plan_shader(space, image_shader(kPlainCode, "Blend 0 One One"));
  EXPECT_EQ(messages, "");
  EXPECT_TRUE(frame.draws().at(0)->state.blend.enabled());
  EXPECT_THAT(
      plan_shader(space,
                  image_shader("float4 frag() : SV_Target { float4 tint = 1; return tint; }"),
                  "properties: {tint: 0}")
          .messages,
      HasSubstr("no pass of 'm' in this frame reads 'tint'"));
  EXPECT_THAT(
      plan_scene(space, "lights: [{range: 3}]\nobjects: [{particles: {box: [1, 2, 3]}}]").messages,
      AllOf(HasSubstr("has no 'range'"), HasSubstr("has no 'box'")));
}

TEST(Pragmas, DecideWhichKeywordsThereAre) {
  const Workspace space;
  space.write("lists.cginc", "#pragma once\n#pragma multi_compile _ RED\n");
  space.write("outer.cginc", "#include_with_pragmas \"lists.cginc\"\n");
  struct Case {
    const char *lines, *condition;
    bool holds;
    const char* message = "";
  };
  const Case cases[] = {
      {"#include_with_pragmas \"lists.cginc\"", "RED", true},
      {"#include_with_pragmas \"outer.cginc\"", "RED", true},
      {"#include \"lists.cginc\"", "RED", false,
       "lists.cginc:2: warning: '#pragma multi_compile' has no effect"},
      {"#include \"outer.cginc\"", "RED", false, "[pragma-in-include]"},
      {"#ifdef NEVER\n#include_with_pragmas \"lists.cginc\"\n#endif", "RED", false},
      {"#pragma multi_compile _ RED\n#pragma skip_variants RED", "RED", false},
      {"#pragma multi_compile A B\n#pragma skip_variants A", "B", true},
      {"", "SHADER_TARGET == 25", true},
      {"#pragma target 3.5", "SHADER_TARGET == 35", true}};
  for (const Case& c : cases) {
    const auto [frame, messages] = plan_shader(
        space,
        image_shader(fmt::format(
            "{}\nfloat4 frag() : SV_Target {{\n#if {}\nreturn _Time;\n#endif\nreturn 0; }}  // RED",
            c.lines, c.condition)),
        "keywords: [RED]");
    EXPECT_EQ(frame.draws().at(0)->program->uses("_Time"), c.holds) << c.lines;
    EXPECT_THAT(messages, HasSubstr(c.message));
    EXPECT_EQ(messages.empty(), *c.message == 0) << messages;
  }
}

TEST(Pragmas, APassMayRefuseVertexLights) {
  const Workspace space;
  const auto has_them = [&](const std::string& tags, const std::string& options) {
    const std::string code =
        "#pragma multi_compile_fwdbase " + options +
        "\nfloat4 frag() : SV_Target {\n#ifdef VERTEXLIGHT_ON\nreturn _Time;\n#endif\nreturn 0; }";
    return plan_shader(space,
                       image_shader(code, R"(Tags { "LightMode" = "ForwardBase" )" + tags + "}"),
                       "", "lights: [{type: point}]")
        .frame.draws()
        .at(0)
        ->program->uses("_Time");
  };
  EXPECT_TRUE(has_them("", ""));
  EXPECT_FALSE(has_them("", "novertexlight"));
  EXPECT_FALSE(has_them(R"("PassFlags" = "OnlyDirectional")", ""));
}

TEST(Skybox, SixPassesDrawOneSideEach) {
  const Workspace space;
  const std::pair<const char*, const char*> sides[] = {{"Front", "0, 0"}, {"Back", "0, 180"},
                                                       {"Left", "0, 90"}, {"Right", "0, -90"},
                                                       {"Up", "-90, 0"},  {"Down", "90, 0"}};
  std::string properties;
  for (std::uint8_t i = 0; i < 6; ++i) {
    const auto red = static_cast<std::uint8_t>(40 * i);
    space.write_image(fmt::format("{}.tga", i), 2,
                      {{red, 255, 0, 255}, {red, 0, 255, 255}, {red, 0, 0, 255}, {red, 0, 0, 255}});
    properties += fmt::format("_{}Tex: {{file: {}.tga, filter: point}}, ", sides[i].first, i);
  }
  for (int i = 0; i < 6; ++i) {
    const Drawn drawn = space.draw(
        fmt::format("size: [32, 32]\ncamera: {{rotation: [{}, 0]}}\nskybox: sky\nmaterials: {{sky: "
                    "{{shader: Skybox/6 Sided, properties: {{{}}}}}}}",
                    sides[i].second, properties));
    EXPECT_EQ(drawn.capture.draws.size(), 6U);
    EXPECT_THAT(drawn.capture.counts[Counter::Shaded], testing::Each(1));
    EXPECT_THAT(drawn.at(4, 4), ElementsAre(40 * i, 255, 0, 255)) << sides[i].first;
    EXPECT_THAT(drawn.at(28, 4), ElementsAre(40 * i, 0, 255, 255)) << sides[i].first;
  }
}

}  // namespace
}  // namespace impasto::test
