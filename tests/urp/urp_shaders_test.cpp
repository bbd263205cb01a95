// URP's own shaders and includes, and its settings in scene files.
#include "impasto/analysis.h"
#include "urp_project.h"

namespace impasto::test {
namespace {

class UrpShaders : public UrpProject {
 protected:
  // A quad over a grey of 0.4.
  Frame quad_of(const std::string& shader, const std::string& properties,
                const std::string& settings = "") const {
    return space.plan(
        kSmallScene + settings +
        "\nclear: {color: [0.4, 0.4, 0.4, 1]}\nmaterials: {m: {shader: Universal Render Pipeline/" +
        shader + ", properties: {" + properties + "}}}\nobjects: [{mesh: quad, material: m}]");
  }
};

TEST_F(UrpShaders, TakeTheirStateFromTheSurfaceOptions) {
  struct Case {
    const char* options;
    int queue;
    std::array<int, 3> color;
  };
  for (const auto& [options, queue, color] :
       {Case{"", 2000, {204, 0, 51}},
        {"_AlphaClip: true, _Cutoff: 0.3", 2450, {102, 102, 102}},
        {"_AlphaClip: true, _Cutoff: 0.2, _QueueOffset: -3", 2447, {204, 0, 51}},
        {"_Surface: Transparent", 3000, {128, 77, 89}},
        {"_Surface: 1, _Blend: Premultiply", 3000, {255, 77, 128}},
        {"_Surface: 1, _Blend: Additive, _QueueOffset: 5", 3005, {153, 102, 115}},
        {"_Surface: 1, _Blend: Multiply", 3000, {97, 77, 82}},
        {"_Cull: Back", 2000, {102, 102, 102}}}) {
    const Frame frame =
        quad_of("Unlit", std::string("_BaseColor: [0.8, 0, 0.2, 0.25], ") + options);
    EXPECT_EQ(frame.draws().at(0)->label.queue, queue) << options;
    EXPECT_EQ(frame.draws().at(0)->state.depth_write, queue < 2500) << options;
    EXPECT_THAT(native_color(frame), is_rgb(color[0], color[1], color[2])) << options;
  }
}

TEST_F(UrpShaders, ASavedStateStandsUntilAnOptionIsSet) {
  const std::string scene =
      flat_camera() +
      game_object(10, "Q",
                  shows(kQuad, stock("m", kUrpLit, "a: 0.5",
                                     "_Surface: 1, _SrcBlend: 5, _DstBlend: 1, _ZWrite: 1",
                                     "m_CustomRenderQueue: 3050"))) +
      game_object(20, "Sun", {{108, "m_Type: 1, m_Shadows: {m_Type: 1}"}});
  const Frame saved = frame_of(scene);
  ASSERT_EQ(saved.draws().size(), 1U);  // A transparent Lit casts no shadow.
  const Draw& draw = *saved.draws()[0];
  EXPECT_EQ(draw.label.queue, 3050);
  EXPECT_TRUE(draw.state.depth_write);
  EXPECT_EQ(draw.state.blend.color, (BlendEquation{BlendFactor::SrcAlpha, BlendFactor::One}));
  EXPECT_EQ(draw.state.blend.alpha, draw.state.blend.color);
  const Frame edited = frame_of(scene, {.settings = {"_Surface=Opaque"}});
  EXPECT_EQ(edited.draws().back()->label.queue, 2000);
  EXPECT_EQ(edited.draws().back()->state.blend.color, BlendEquation{});
  EXPECT_EQ(objects_on(edited, "shadow_map"), "Q");
}

TEST_F(UrpShaders, TheLitOnesAnswerTheLight) {
  const std::string light =
      "ambient: [0.2, 0.2, 0.2]\nlights: [{rotation: [0, 60, 0], intensity: 0.8}]";
  // The cosine is 0.5. Lit keeps 0.96 for diffuse light, and adds about 0.005 of highlight and
  // reflection.
  EXPECT_THAT(native_color(quad_of("Simple Lit", "_BaseColor: [1, 0.5, 0]", light)),
              is_rgb(153, 77, 0));
  EXPECT_THAT(native_color(quad_of("Baked Lit", "_BaseColor: [1, 0.5, 0]", light)),
              is_rgb(51, 26, 0));
  EXPECT_THAT(native_color(quad_of("Lit", "_BaseColor: [1, 0.5, 0], _Smoothness: 0", light)),
              is_rgb(149, 75, 2));
}

TEST_F(UrpShaders, ParticlesFadeNearTheSceneAndNearTheCamera) {
  const auto faded = [&](const std::string& keywords) {
    return native_color(space.plan(kSmallScene + R"(materials:
      wall: {shader: Universal Render Pipeline/Unlit, properties: {_BaseColor: [0, 0, 0]}}
      smoke:
        shader: Universal Render Pipeline/Particles/Unlit
        properties: {_Surface: 1, _SoftParticleFadeParams: [0.2, 0.5, 0, 0], _CameraFadeParams: [1, 0.2, 0, 0]}
        keywords: )" + keywords +
                                   "\nobjects: [{mesh: quad, material: smoke}, {mesh: quad, "
                                   "material: wall, position: [0, 0, 1]}]"));
  };
  EXPECT_THAT(faded("[_SOFTPARTICLES_ON]"), is_rgb(102, 102, 102));  // (1 − 0.2) × 0.5.
  EXPECT_THAT(faded("[_FADING_ON]"), is_rgb(204, 204, 204));         // (5 − 1) × 0.2.
}

TEST_F(UrpShaders, ThePackagesMaterialsNeedNoPackage) {
  std::string scene = flat_camera();
  for (int id = 10; const char* guid :
                    {"31321ba15b8f8eb4c954353edc038b1d", "e823cd5b5d27c0f4b8256e7c12ee3e6d",
                     "a97c105638bdf8b4a8650670310a4cd3", "9dfc825aed78fcd4ba02077103263b40"}) {
    scene += game_object(id, "Q", shows(kQuad, package_ref(2100000, guid)));
    id += 10;
  }
  const Frame frame = frame_of(scene);
  std::vector<std::string> drawn;
  for (const Draw* draw : frame.draws())
    drawn.push_back(fmt::format("{} {}", draw->label.shader.substr(26), draw->label.queue));
  EXPECT_THAT(drawn, ElementsAre("Lit 2000", "Particles/Unlit 3000", "2D/Sprite-Lit-Default 3000",
                                 "2D/Sprite-Unlit-Default 3000"));
  EXPECT_EQ(causes_of(frame), "");
  EXPECT_EQ(frame.draws().at(2)->state.depth_test, Compare::Always);
  pipeline("k_AssetVersion: 11");
  EXPECT_EQ(frame_of(scene).draws().at(2)->state.depth_test, Compare::LEqual);
}

TEST_F(UrpShaders, ASceneFileTakesThePipelineOfItsMaterials) {
  const auto shaders_in = [&](const std::string& settings, const std::string& shader) {
    const Frame frame =
        space.plan(kSmallScene + settings + "\nmaterials: {m: {shader: " + shader +
                   "}}\nobjects: [{mesh: quad, material: m}, {mesh: cube, position: [0, 0, 2]}]");
    return frame.draws().at(0)->label.shader + ";" + frame.draws().at(1)->label.shader;
  };
  EXPECT_EQ(shaders_in("", "Unlit/Color"), "Unlit/Color;Standard");
  EXPECT_EQ(shaders_in("", "Universal Render Pipeline/Unlit"),
            "Universal Render Pipeline/Unlit;Universal Render Pipeline/Lit");
  EXPECT_EQ(shaders_in("pipeline: universal", "Standard"),
            "Hidden/InternalErrorShader;Universal Render Pipeline/Lit");
  EXPECT_EQ(shaders_in("pipeline: builtin", "Universal Render Pipeline/Unlit"),
            "Hidden/InternalErrorShader;Standard");
  EXPECT_THAT(
      refusal_of(space.write("bad.yaml", "pipeline: builtin\nuniversal: {depth_priming: true}")),
      HasSubstr("bad.yaml:2"));
  EXPECT_THAT(refusal_of(space.write("bad.yaml", "universal: {depth_primer: true}")),
              HasSubstr("did you mean 'depth_priming'"));
}

TEST_F(UrpShaders, ASceneFileMakesTheTexturesThatAreRead) {
  const Planned soft = plan_shader(space,
                                   urp_shader_of(urp_pass("", "SampleSceneColor(uv).rgbb / 2", "",
                                                          urp_include("DeclareOpaqueTexture")),
                                                 R"("Queue" = "Transparent")"),
                                   "", "clear: {color: [0.8, 0, 0.4]}");
  EXPECT_EQ(soft.messages, "");
  EXPECT_THAT(native_color(soft.frame), is_rgb(102, 0, 51));
}

TEST_F(UrpShaders, IncludesAreOurOwnAndThenThePackageCaches) {
  space.write(
      "Library/PackageCache/com.unity.render-pipelines.universal@14.0.8/ShaderLibrary/Core.hlsl",
      "#error not this one");
  space.write("Library/PackageCache/com.example.paint@1a2b/Red.hlsl",
              urp_include("Core") + "static const float4 kRed = float4(Sq(0.5), 0, 0, 1);");
  const std::string material = own(
      "paint",
      urp_shader_of(urp_pass("", "kRed", "", "#include \"Packages/com.example.paint/Red.hlsl\"")));
  EXPECT_THAT(native_color(frame_of(flat_camera() + game_object(10, "Q", shows(kQuad, material)))),
              is_rgb(64, 0, 0));
}

TEST_F(UrpShaders, IncludesThatNoStockShaderUsesCompile) {
  const std::string code =
      urp_include("Unlit") + urp_include("MetaInput") +
      urp_include("../../../com.unity.render-pipelines.core/Runtime/Utilities/Blit") +
      urp_include("ShaderGraphFunctions") + urp_include("LODCrossFade") + urp_include("Fog") +
      urp_include("SurfaceInput");
  EXPECT_THAT(
      check_file(space.write("all.shader", urp_shader_of(urp_pass("", "1", "", code)))).errors,
      IsEmpty());
}

TEST_F(UrpShaders, TheIncludesConversionsGoBothWays) {
  for (const char* there_and_back :
       {"HsvToRgb(RgbToHsv(c))", "LinearToSRGB(SRGBToLinear(c))",
        "UnpackNormalOctQuadEncode(PackNormalOctQuadEncode(-c)) * -length(c)",
        "UnpackNormalOctRectEncode(PackNormalOctRectEncode(normalize(-c))) * -length(c)",
        "float3(Unpack888ToFloat2(PackFloat2To888(c.xy)), c.z)",
        "TransformWorldToTangentDir(TransformTangentToWorld(c, float3x3(1, 2, 0, 0, 1, 3, 1, 0, "
        "1)), float3x3(1, 2, 0, 0, 1, 3, 1, 0, 1))",
        "ComputeWorldSpacePosition(ComputeNormalizedDeviceCoordinates(c, UNITY_MATRIX_VP), "
        "TransformWorldToHClip(c).z, UNITY_MATRIX_I_VP)"}) {
    const std::string code = urp_include("Color") + "static const float3 c = {0.2, 0.8, 0.4};";
    EXPECT_THAT(
        native_color(
            plan_shader(space, urp_shader_of(urp_pass(
                                   "", fmt::format("float4({}, 1)", there_and_back), "", code)))
                .frame),
        is_rgb(51, 204, 102))
        << there_and_back;
  }
}

}  // namespace
}  // namespace impasto::test
