// Impasto's includes under Unity's names.
#include "includes.h"

#include "files.h"
#include "programs.h"

namespace impasto::test {
namespace {

TEST(HlslIncludes, EachStandsAloneAndMayComeTwice) {
  int tried = 0;
  for (const EmbeddedFile& file : embedded_files()) {
    const std::string name = std::filesystem::path(file.name).filename().string();
    if (!name.ends_with(".cginc") || name.starts_with("Impasto")) continue;
    const HlslSource source = source_of_fragment(
        fmt::format("#include \"UnityCG.cginc\"\n#include \"{0}\"\n#include \"{0}\"", name));
    EXPECT_NO_THROW(hlsl::parse(source)) << name;
    ++tried;
  }
  EXPECT_GT(tried, 25);
}

TEST(HlslIncludes, HelpersGiveTheirDocumentedValues) {
  const std::string code = R"(#define UNITY_COLORSPACE_GAMMA
    #include "UnityPBSLighting.cginc"
    UNITY_DECLARE_SHADOWMAP(Map);
    float4 depth() { UNITY_OUTPUT_DEPTH(0); }
    struct All { float v[14]; };
    All result() {
      float4 packed = UnityEncodeRGBM(float3(N, 1.5, 0), 5);
      All all = {packed.ga, DecodeLightmap(packed).r, UnityStereoScreenSpaceUVAdjust(float4(0, 0, 1, N), float4(2, 3, 4, 5)).zw,
                 UNITY_SAMPLE_SHADOW(Map, float3(0, 0, 0.4)), UNITY_SAMPLE_SHADOW_PROJ(Map, float4(0, 0, 1.2, 2)), depth().r,
                 GGXTerm(1, 0.5) * UNITY_PI, FresnelTerm(0.04, 0.5).r, SmithJointGGXVisibilityTerm(1, 1, 0.3), DisneyDiffuse(0, 1, 1, 1),
                 BoxProjectedCubemapDirection(float3(2, 1, 1), 0, float4(-1, 0, 0, 1), -2, float4(2, 9, 9, 0)).x,
                 UNITY_ACCESS_INSTANCED_PROP(N) + UNITY_ACCESS_INSTANCED_PROP(Buffer, N)};
      return all;
    })";
  EXPECT_THAT(
      results_on(Backend::Native, code, 14),
      testing::Pointwise(testing::DoubleNear(0.01), std::vector<double>{0.5, 0.6, 3, 6, 14, 1, 0, 0,
                                                                        4, 0.07, 0.25, 2.5, 3, 6}));
}

TEST(HlslIncludes, AProjectsOwnCopyOfANameWins) {
  EXPECT_THAT(
      results_on(Backend::Native,
                 R"(struct appdata_base { float own; }; float Luminance(float3 c) { return 7; }
    #include "AutoLight.cginc"
    float2 result() { appdata_base v = {N}; return float2(v.own, Luminance(1)); })",
                 2),
      testing::ElementsAre(3, 7));
}

TEST(HlslIncludes, ACopyOfStandardDrawsAsStandardDoes) {
  const Workspace space;
  const auto pass = [](const char* mode, const char* state, const char* stem, const char* file) {
    return fmt::format(R"(Pass {{ Tags {{ "LightMode" = "{0}" }} {1} CGPROGRAM
      #pragma vertex vert{2} #pragma fragment frag{2}
      #pragma {4}
      #define _ALPHATEST_ON
      #define UNITY_SETUP_BRDF_INPUT MetallicSetup
      #include "UnityStandard{3}.cginc"
      ENDCG }})",
                       mode, state, stem, file,
                       stem[0] == 'B'   ? "multi_compile_fwdbase"
                       : stem[0] == 'A' ? "multi_compile_fwdadd"
                                        : "multi_compile_shadowcaster");
  };
  space.write(
      "a.shader",
      R"(Shader "Copy" { Properties { _Color ("", Color) = (1, 1, 1, 1) _MainTex ("", 2D) = "white" {}
    _Cutoff ("", Float) = 0.5 _Glossiness ("", Float) = 0.5 _Metallic ("", Float) = 0 } SubShader { )" +
          pass("ForwardBase", "", "Base", "CoreForward") +
          pass("ForwardAdd", "Blend One One ZWrite Off", "Add", "CoreForward") +
          pass("ShadowCaster", "", "ShadowCaster", "Shadow") + "} }");
  space.write_image("t.tga", 2,
                    {{200, 90, 0, 255}, {0, 0, 0, 0}, {0, 90, 200, 255}, {90, 90, 90, 255}});
  const auto drawn = [&](const std::string& material) {
    return renderer().render(
        space.plan(
            kSmallScene +
            "lights: [{type: directional, rotation: [20, 30, 0], shadows: true}, {type: point, "
            "position: [0, 0, -1], range: 2}]\n"
            "materials: {m: {" +
            material +
            "_MainTex: {file: t.tga, filter: point}}}}\nobjects: [{mesh: quad, material: m}]"),
        {.backend = Backend::Native});
  };
  const Capture copy = drawn("shader: a.shader, properties: {"),
                own = drawn("shader: Standard, properties: {_Mode: 1, ");
  EXPECT_EQ(copy.depth, own.depth);
  for (std::size_t i = 0; i < own.pixel_count(); ++i)
    ASSERT_LT(glm::distance(copy.color_at(i), own.color_at(i)), 0.02) << i;
}

}  // namespace
}  // namespace impasto::test
