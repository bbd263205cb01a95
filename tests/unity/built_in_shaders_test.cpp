// The built-in shaders that projects name, and passes that have fixed-function commands for a
// program.
#include "impasto/plan.h"
#include "legacy_shaders.h"
#include "test_project.h"

namespace impasto::test {
namespace {

class UnityShaders : public UnityProject {
 protected:
  // A quad with the texel (0.8, 0.4, 0.2, 0.6), over a grey of 0.4. The native backend compiles
  // quickly.
  std::array<int, 4> color_of(const std::string& material) const {
    space.write_image("t.tga", 1, {{204, 102, 51, 153}});
    const Frame frame = space.plan(kSmallScene +
                                   "clear: {color: [0.4, 0.4, 0.4, 1]}\nambient: [0.2, 0.2, "
                                   "0.2]\nlights: [{rotation: [0, 0, 0], intensity: 0.6}]\n"
                                   "materials: {m: {" +
                                   material + "}}\nobjects: [{mesh: quad, material: m}]");
    return rgba(renderer().render(frame, {.backend = Backend::Native}), 4, 4);
  }
};

auto is_about(int r, int g, int b) {
  const auto near = [](int value) { return AllOf(testing::Ge(value - 1), testing::Le(value + 1)); };
  return ElementsAre(near(r), near(g), near(b), testing::_);
}

TEST_F(UnityShaders, FixedFunctionCombinesAsItsManualSays) {
  const std::tuple<const char*, int, int, int> cases[] = {
      {"SetTexture [_MainTex]{}", 204, 102, 51},
      {"Color (0.5, 1, 0) SetTexture [_MainTex] { combine texture*primary DOUBLE, texture }", 204,
       204, 0},
      {"SetTexture [_MainTex] { constantColor (0, 0, 1, [_Half]) combine texture lerp(constant) "
       "constant }",
       102, 51, 153},
      {"SetTexture [_MainTex] { combine one-texture alpha } SetTexture [_MainTex] { combine "
       "previous +- texture }",
       179, 77, 26},
      {"SetTexture [_Sky] { combine texture }", 255, 255, 255},
      {"AlphaTest Greater 0.7 SetTexture [_MainTex] { combine texture }", 102, 102, 102},
      {"AlphaTest Greater [_Half] SetTexture [_MainTex] { combine texture }", 204, 102, 51},
      {"Lighting On Material { Diffuse (1, 0, 1) Ambient (1, 1, 1) } SetTexture [_MainTex] { "
       "combine texture * primary double }",
       163, 20, 41}};
  for (const auto& [pass, r, g, b] : cases) {
    space.write(
        "a.shader",
        fmt::format(
            R"(Shader "A" {{ Properties {{ _MainTex ("", 2D) = "" {{}} _Sky ("", Cube) = "white" {{}} _Half ("", Float) = 0.5 }} SubShader {{ Pass {{ {} }} }} }})",
            pass));
    EXPECT_THAT(color_of("shader: a.shader, properties: {_MainTex: t.tga}"), is_about(r, g, b))
        << pass;
  }
  EXPECT_THAT(refusal_of(space.write(
                  "a.shader",
                  "Shader \"A\" { SubShader { Pass { SetTexture [_T] {\ncombine textur } } } }")),
              AllOf(HasSubstr("a.shader:2:9"), HasSubstr("did you mean 'texture'")));
}

TEST_F(UnityShaders, ParticleShadersBlendAsTheirNamesSay) {
  const std::tuple<const char*, const char*, int, int, int> cases[] = {
      {"Particles/Additive (Soft)", "", 175, 139, 120},
      {"Particles/Multiply", "", 90, 65, 53},
      {"Particles/Alpha Blended Premultiply", "", 245, 143, 92},
      {"Particles/Standard Unlit", "_Mode: Opaque", 204, 102, 51},
      {"Particles/Standard Unlit", "_Mode: Fade", 163, 102, 71},
      {"Particles/Standard Unlit", "_Mode: Additive", 224, 163, 133},
      {"Particles/Standard Unlit", "_Mode: Subtractive", 0, 41, 71}};
  for (const auto& [shader, mode, r, g, b] : cases)
    EXPECT_THAT(
        color_of(fmt::format("shader: {}, properties: {{_MainTex: t.tga, {}}}", shader, mode)),
        is_about(r, g, b))
        << shader << mode;
}

TEST_F(UnityShaders, OnlyADistortingParticleCopiesTheScreen) {
  for (const int shader : {210, 211}) {
    for (const std::string keywords : {"_ALPHABLEND_ON",
                                       "_ALPHAMODULATE_ON EFFECT_BUMP _NORMALMAP _FADING_ON "
                                       "_REQUIRE_UV2 _EMISSION _COLOROVERLAY_ON"}) {
      material("m.mat", built_in_ref(shader), "m_Colors: []", "m_ShaderKeywords: " + keywords);
      const Frame frame = frame_of(flat_camera() + record(104, 2, "m_Fog: 1") +
                                   game_object(10, "A", shows(kQuad, ref(2100000, "m.mat"))));
      EXPECT_EQ(causes_of(frame), "");
      EXPECT_EQ(
          std::ranges::count_if(
              frame.steps, [](const Step& step) { return std::holds_alternative<Copy>(step); }),
          keywords.size() > 20 ? 1 : 0);
    }
  }
}

TEST_F(UnityShaders, EachIngredientOfTheLegacyFamiliesCompiles) {
  Diagnostics diagnostics;
  for (const auto& entry : legacy_shaders()) load_shader(entry.first, diagnostics);
  for (const int shader : {5, 16, 25, 22, 31, 41, 54, 100}) {
    material("m.mat", built_in_ref(shader));
    const Frame frame =
        frame_of(flat_camera() + game_object(10, "A", shows(kQuad, ref(2100000, "m.mat"))));
    EXPECT_EQ(objects_on(frame, "camera") + causes_of(frame), "A") << shader;
    EXPECT_EQ(frame.draws().at(0)->state.blend.enabled(), shader == 31) << shader;
  }
  EXPECT_THAT(diagnostics, IsEmpty());
}

}  // namespace
}  // namespace impasto::test
