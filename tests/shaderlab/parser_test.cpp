#include <gmock/gmock.h>

#include "checks.h"
#include "render_state.h"

namespace impasto::test {
namespace {

using enum BlendFactor;

RenderState state_of(const std::string& pass, const std::string& subshader = "",
                     const std::string& category = "") {
  const Shader shader = parse_shader("s", "Shader \"S\" { Category { SubShader { Pass { " + pass +
                                              " } " + subshader + " } " + category + " } }");
  Diagnostics ignored;
  return resolve_state(
      shader.subshaders.at(0).passes.at(0).state,
      [](const StateValue& value) { return std::stof(value.property.substr(1)); }, ignored);
}

TEST(ShaderLab, StateCommands) {
  const StencilFace face{Compare::NotEqual, StencilOp::Zero, StencilOp::Invert,
                         StencilOp::IncrWrap};
  const std::pair<const char*, RenderState> cases[] = {
      {"", {}},
      {"\u00A0Cull\u00A0Off\u00A0", {.cull = Cull::Off}},
      {"cull OFF ztest greater zwrite off ZClip False",
       {.cull = Cull::Off,
        .depth_test = Compare::Greater,
        .depth_write = false,
        .depth_clip = false}},
      {"ZTest Off", {.depth_test = Compare::Always}},
      {"Offset -1, -.5", {.offset_factor = -1, .offset_units = -0.5F}},
      {"ColorMask rb", {.color_mask = kMaskR | kMaskB}},
      {"ColorMask 0", {.color_mask = 0}},
      {"ColorMask 0 1 Blend 1 One One", {}},
      {"ColorMask [_9] Cull [_1] ZTest [_3] ZWrite [_0]",
       {.cull = Cull::Front,
        .depth_test = Compare::Equal,
        .depth_write = false,
        .color_mask = kMaskR | kMaskA}},
      {"Blend SrcAlpha One", {.blend = {{SrcAlpha, One}, {SrcAlpha, One}}}},
      {"Blend [_2] [_10], Zero One BlendOp RevSub, [_4]",
       {.blend = {{DstColor, OneMinusSrcAlpha, BlendOp::RevSub}, {Zero, One, BlendOp::Max}}}},
      {"BlendOp [_35]",
       {.blend = {{.op = BlendOp::HslLuminosity}, {.op = BlendOp::HslLuminosity}}}},
      {"BlendOp Max", {}},
      {"Blend One One Blend Off", {}},
      {"Stencil { Ref 3 ReadMask 7 WriteMask [_15] Comp notequal Fail Zero ZFail Invert Pass "
       "IncrWrap }",
       {.stencil = {3, 7, 15, face, face}}},
      {"Stencil { PassFront Replace PassBack DecrSat CompBack Less Comp Equal }",
       {.stencil = {.front = {.compare = Compare::Equal, .pass = StencilOp::Replace},
                    .back = {.compare = Compare::Equal, .pass = StencilOp::DecrSat}}}},
      {"Lighting Off Fog { Mode Off } AlphaTest Greater .5 SetTexture [_T] { combine texture * "
       "primary } Cull Off",
       {.cull = Cull::Off}},
  };
  for (const auto& [text, expected] : cases) EXPECT_TRUE(state_of(text) == expected) << text;
}

TEST(ShaderLab, InnerStateOverridesOuterByCommand) {
  const RenderState expected{.cull = Cull::Front,
                             .depth_test = Compare::Less,
                             .depth_write = false,
                             .stencil = {.ref = 2}};
  EXPECT_TRUE(state_of("Cull Front Blend Off Stencil { Ref 2 }",
                       "Cull Off ZWrite Off Stencil { Ref 1 Pass Replace }",
                       "ZWrite On ZTest Less Blend One One") == expected);
}

TEST(ShaderLab, PropertiesTagsAndPrograms) {
  const Shader shader = parse_shader("s", R"(shader "A/B" { /* } */ properties {
      [Header(It's [odd)] [Toggle(ON)] _A ("a // b", range(-1, 1.0f)) = - 0.5
      _B ("b", color) = (1, .5, 0)
      _C ("c", 2d) = "White" { TexGen CubeReflect }
      _D ("d", CUBE) = ""
    }
    subshader { tags { "QUEUE" = "Overlay" } LOD 100
      GrabPass { "_Back" }
      pass { name "one"
        CGPROGRAM // ENDCG
        code
        ENDCG } }
    CGINCLUDE shared ENDCG
    CustomEditor "E" FallBack "Diffuse" })");
  ASSERT_EQ(shader.properties.size(), 4U);
  EXPECT_EQ(shader.properties[0].value.x, -0.5F);
  EXPECT_THAT(shader.properties[0].attribute("toggle")->arguments, testing::ElementsAre("ON"));
  EXPECT_EQ(shader.properties[1].value, glm::vec4(1, 0.5F, 0, 1));
  EXPECT_EQ(shader.properties[2].texture, "white");
  EXPECT_EQ(shader.properties[3].type, PropertyType::Cube);
  EXPECT_EQ(tag_value(shader.subshaders[0].tags, "queue"), "overlay");
  const std::vector<Pass>& passes = shader.subshaders[0].passes;
  EXPECT_EQ(passes.at(0).argument, "_Back");
  EXPECT_EQ(passes.at(1).name, "ONE");
  EXPECT_EQ(passes[1].program->where.line, 10);
  EXPECT_THAT(passes[1].program->text, testing::HasSubstr("code"));
  EXPECT_EQ(passes[1].shared_code.at(0).text, " shared ");
  EXPECT_EQ(shader.fallback_name->value, "Diffuse");
}

TEST(ShaderLab, Queues) {
  const std::pair<const char*, std::optional<int>> cases[] = {{"Background", 1000},
                                                              {"alphatest", 2450},
                                                              {"Transparent + 1", 3001},
                                                              {"Geometry-10", 1990},
                                                              {"Geometry+5000", 7000},
                                                              {"2501", 2501},
                                                              {"Transparant", {}},
                                                              {"Overlay+", {}},
                                                              {"1.5", {}},
                                                              {"", {}}};
  for (const auto& [text, expected] : cases) EXPECT_EQ(parse_queue(text), expected) << text;
}

TEST(ShaderLab, ErrorsSayWhereAndHowToFix) {
  EXPECT_EQ(to_string(error_from([] {
              parse_shader(
                  "smoke.shader",
                  "Shader \"S\" {\n SubShader { Pass {\n  Blend SrcAlpha OneMinusSrcAlfa } } }");
            })),
            "smoke.shader:3:18: error: unknown blend factor 'OneMinusSrcAlfa' "
            "[blend-factor]\nnote: did you mean 'OneMinusSrcAlpha'?");
  const std::tuple<const char*, int, const char*> cases[] = {
      {"", 1, "expected 'Shader', found the end of the file"},
      {"Shader \"S\" {\n SubShader {\n", 2, "never closed"},
      {"Shader \"S\" {\n\n /* open", 3, "comment is never closed"},
      {"Shader \"S\" { SubShader { Pass {\nCGPROGRAM\n} } }", 2, "has no ENDCG"},
      {"Shader \"S\" {\nProperties { _A (\"a\", Colour) = 1 } }", 2,
       "unknown property type 'Colour'"},
      {"Shader \"S\" { SubShader {\n\nZWrit Off } }", 3, "unknown command 'ZWrit'"},
      {"Shader \"S\" { }\n}", 2, "after the shader's last"},
  };
  for (const auto& [text, line, message] : cases) {
    const Diagnostic error = error_from([text = text] { parse_shader("s", text); });
    EXPECT_THAT(error.message, testing::HasSubstr(message));
    EXPECT_EQ(error.where.line, line) << message;
  }
  EXPECT_EQ(error_from([] { state_of("Blend [_11] One"); }).rule, "state-value");
  EXPECT_EQ(error_from([] { state_of("Blend One One BlendOp LogicalXor"); }).rule, "unsupported");
}

}  // namespace
}  // namespace impasto::test
