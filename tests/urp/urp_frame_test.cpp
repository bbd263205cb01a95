// URP's frame: which passes are drawn and when, its textures, features, cameras and lights.
#include "impasto/explain.h"
#include "impasto/plan.h"
#include "urp_project.h"

namespace impasto::test {
namespace {

class UrpFrame : public UrpProject {
 protected:
  const std::string red = stock("r", kUrpUnlit, "r: 1, g: 0, b: 0, a: 1");
  const std::string green = stock("g", kUrpUnlit, "r: 0, g: 1, b: 0, a: 1");
  const std::string camera =
      flat_camera(9000, "Camera", "m_ClearFlags: 2, m_BackGroundColor: {r: 0, g: 0, b: 1, a: 1}");
};

std::string quad(int id, const std::string& name, const std::string& material, float z = 0,
                 int layer = 0, float x = 0) {
  return game_object(id, name, shows(kQuad, material), at(x, 0, z),
                     fmt::format("m_Layer: {}", layer));
}
std::string render_objects(const std::string& settings) {
  return script_is("6b3d386ba5cd94485973aee1479b272e") + "m_Name: Again, settings: {" + settings +
         "}";
}
std::string camera_data(const std::string& fields) {
  return script_is("a79441f348de89743a2939f4d699eac1") + fields;
}
std::vector<int> passes_of(const Frame& frame) {
  std::vector<int> passes;
  for (const Draw* draw : frame.draws()) passes.push_back(draw->label.pass);
  return passes;
}

TEST_F(UrpFrame, DrawsTheFirstPassOfEachLightModeInItsOwnOrder) {
  const std::string many =
      own("many",
          urp_shader_of(urp_pass("UniversalForwardOnly", "0") + urp_pass("UniversalForward", "0") +
                        urp_pass("Outline", "0") + urp_pass("", "0") +
                        urp_pass("UniversalForward", "0") + urp_pass("Universal2D", "0")));
  const Planned forward = planned(camera + quad(10, "Q", many));
  EXPECT_THAT(passes_of(forward.frame), ElementsAre(3, 1, 0));
  EXPECT_THAT(forward.messages, HasSubstr("[second-pass]"));
  pipeline("", "", {}, k2dRenderer);
  EXPECT_THAT(passes_of(frame_of(camera + quad(10, "Q", many))), ElementsAre(3, 5));

  const Planned none = planned(
      camera + quad(10, "Q", own("forward", urp_shader_of(urp_pass("UniversalForward", "0")))));
  EXPECT_THAT(none.messages, HasSubstr("[no-pass-drawn]"));
  EXPECT_EQ(none.frame.accounting.renderers.culled, 1U);
}

TEST_F(UrpFrame, TheQualityLevelChoosesThePipelineBeforeTheGraphicsSettings) {
  setting("GraphicsSettings", "m_CustomRenderPipeline: {fileID: 0}");
  const auto pipeline_at = [&](int level) {
    setting("QualitySettings",
            fmt::format("m_CurrentQuality: {}, m_QualitySettings: [{{customRenderPipeline: "
                        "{{fileID: 0}}}}, {{customRenderPipeline: {}}}]",
                        level, ref(11400000, "urp.asset")));
    return scene_of(camera).pipeline;
  };
  EXPECT_EQ(pipeline_at(0), Pipeline::Builtin);
  EXPECT_EQ(pipeline_at(1), Pipeline::Universal);
  std::filesystem::remove(space.path() / "Assets/urp.asset");
  const Frame frame = frame_of(camera + quad(10, "Q", red));
  EXPECT_THAT(causes_of(frame), HasSubstr("chosen by the materials"));
  EXPECT_THAT(native_color(frame), is_rgb(255, 0, 0));
}

TEST_F(UrpFrame, AMaterialForTheOtherPipelineIsMagentaAndTheReportSaysWhy) {
  material("standard.mat", built_in_ref(46));
  const Planned standard = planned(camera + quad(10, "Q", ref(2100000, "standard.mat")));
  EXPECT_THAT(native_color(standard.frame), is_rgb(255, 0, 255));
  EXPECT_EQ(standard.frame.draws().size(), 1U);
  EXPECT_THAT(causes_of(standard.frame),
              AllOf(HasSubstr("about Q: 'standard' is magenta"), HasSubstr("the scene uses URP")));
  EXPECT_THAT(standard.messages, AllOf(HasSubstr("standard.mat:1"), HasSubstr("[wrong-pipeline]")));
  EXPECT_THAT(native_color(frame_of(camera + quad(10, "Q", kGreen))),
              is_rgb(0, 255, 0));  // It has no LightMode.
  EXPECT_THAT(check_file(space.path() / "Assets/standard.mat").findings,
              Contains(testing::Field(&Diagnostic::rule, "wrong-pipeline")));

  setting("GraphicsSettings", "m_CustomRenderPipeline: {fileID: 0}");
  const Frame built_in = frame_of(camera + quad(10, "Q", red));
  EXPECT_THAT(native_color(built_in), is_rgb(255, 0, 255));
  EXPECT_THAT(causes_of(built_in), HasSubstr("this is for URP, and the scene uses the built-in"));
  EXPECT_TRUE(built_in.accounting.complete());
}

TEST_F(UrpFrame, DepthPrimingShadesEachPixelOnceAndHidesWhatHasNoDepthPass) {
  // The far quad is in an earlier queue, so both are shaded without priming.
  const std::string scene =
      camera +
      quad(10, "Far", stock("early", kUrpUnlit, "r: 1", "", "m_CustomRenderQueue: 1900"), 1) +
      quad(20, "Near", green);
  const Drawn plain = picture_of(scene);
  EXPECT_EQ(plain.count(Counter::Shaded, 16, 16), 2U);
  FramePlanner planner;
  const ReplannedFrame other =
      plan_other_priming(scene_of(scene), planner).value_or(ReplannedFrame{});
  const WhatIf what_if = try_change(renderer(), plain.capture, other);
  EXPECT_EQ(name_of(what_if.change), "depth-priming-on");
  EXPECT_EQ(what_if.shaded, 32U * 32);
  EXPECT_EQ(what_if.changed_pixels, 0U);

  pipeline("", "m_DepthPrimingMode: 2");
  const Drawn primed = picture_of(scene);
  EXPECT_EQ(primed.order(), "Far Near Far Near");
  EXPECT_EQ(primed.frame.draws().back()->state.depth_test, Compare::Equal);
  EXPECT_FALSE(primed.frame.draws().back()->state.depth_write);
  EXPECT_TRUE(passes_compare(primed.frame));
  EXPECT_EQ(plan_other_priming(scene_of(scene), planner).value_or(ReplannedFrame{}).change,
            Change::DepthPrimingOff);
  const Planned vanished =
      planned(camera + quad(10, "Q", own("bare", urp_shader_of(urp_pass("", "1")))));
  EXPECT_THAT(native_color(vanished.frame), is_rgb(0, 0, 255));
  EXPECT_THAT(vanished.messages, HasSubstr("[priming-without-depth-pass]"));

  pipeline("m_MSAA: 4", "m_DepthPrimingMode: 2");
  EXPECT_EQ(objects_on(frame_of(scene), "camera"), "Far Near");
  EXPECT_FALSE(plan_other_priming(scene_of(scene), planner));
}

TEST_F(UrpFrame, WithMsaaACutoutsEdgeGoesToCoverage) {
  // The quad's alpha is its cutoff, so it is all edge.
  const auto red_with = [&](const char* settings, const char* floats) {
    pipeline(settings);
    const std::string leaf = stock("leaf", kUrpUnlit, "r: 1, g: 0, b: 0, a: 0.5",
                                   std::string("_AlphaClip: 1, _Cutoff: 0.5") + floats);
    return picture_of(camera + quad(10, "Leaf", leaf)).at(16, 10)[0];
  };
  EXPECT_EQ(red_with("m_MSAA: 4", ", _AlphaToMask: 1"), 128);
  EXPECT_EQ(red_with("m_MSAA: 1", ", _AlphaToMask: 1"), 255);
  EXPECT_EQ(red_with("m_MSAA: 4", ""), 255);  // As saved before URP 14.
}

TEST_F(UrpFrame, TheSrpBatcherComesBeforeInstancing) {
  const std::string many =
      stock("many", kUrpUnlit, "r: 1, g: 0, b: 0, a: 1", "", "m_EnableInstancingVariants: 1");
  for (const int batcher : {0, 1}) {
    pipeline(fmt::format("m_UseSRPBatcher: {}", batcher));
    EXPECT_EQ(
        batching_of(frame_of(camera + quad(10, "A", many) + quad(20, "B", many))).after.draw_calls,
        1U + batcher);
  }
}

TEST_F(UrpFrame, TheCamerasTexturesExistBySettingAndNotByUse) {
  const std::string reader = own(
      "reader",
      urp_shader_of(
          urp_pass("",
                   "float4(SampleSceneColor(uv).r, LinearDepthToEyeDepth(SampleSceneDepth(uv)) / "
                   "10, 0, 1)",
                   "", urp_include("DeclareDepthTexture") + urp_include("DeclareOpaqueTexture")),
          R"("Queue" = "Transparent")"));
  const std::string scene = camera + quad(10, "Wall", red, 1) + quad(20, "Glass", reader);
  const Planned absent = planned(scene);
  EXPECT_THAT(native_color(absent.frame), is_rgb(128, 255, 0));
  EXPECT_THAT(absent.messages,
              AllOf(HasSubstr("turn on Depth Texture"), HasSubstr("turn on Opaque Texture")));

  const std::string both = "m_RequireDepthTexture: 1, m_RequireOpaqueTexture: 1, ";
  pipeline(both + "m_OpaqueDownsampling: 0");
  const Frame copied = frame_of(scene);
  EXPECT_THAT(native_color(copied), is_rgb(255, 153, 0));  // The wall is 6 units away.
  EXPECT_EQ(copied.targets.size(), 1U);
  EXPECT_EQ(causes_of(copied), "");

  pipeline(both + "m_OpaqueDownsampling: 2", "m_CopyDepthMode: 2");
  const Frame drawn = frame_of(scene);
  EXPECT_THAT(native_color(drawn), is_rgb(255, 153, 0));
  EXPECT_EQ(objects_on(drawn, "depth_texture"), "Wall");
  EXPECT_EQ(drawn.targets.back().width, 8);
  EXPECT_TRUE(passes_compare(drawn));

  pipeline(both, "m_CopyDepthMode: 1");
  EXPECT_THAT(planned(scene).messages, HasSubstr("Depth Texture Mode to After Opaques"));
  pipeline("", "", {script_is("f62c9c65cf3354c93be831c8bc075510") + "m_Name: SSAO"});
  const Frame occluded = frame_of(scene);
  EXPECT_EQ(objects_on(occluded, "depth_normals"), "Wall");
  EXPECT_THAT(causes_of(occluded), HasSubstr("its renderer feature 'SSAO' is not drawn"));
}

TEST_F(UrpFrame, RenderObjectsFilterAndOverride) {
  const std::string glass = stock("glass", kUrpUnlit, "r: 0, g: 0, b: 0, a: 0", "_Surface: 1");
  const std::string scene = camera + quad(10, "Wall", red, 0, 0, 0.5F) +
                            quad(20, "Hero", red, 1, 8) + quad(30, "Glass", glass, -1);
  const std::string hero = "filterSettings: {LayerMask: {m_Bits: 256}}, ";
  const std::string x_ray = hero + "overrideMaterial: " + green +
                            ", overrideDepthState: 1, depthCompareFunction: 5, enableWrite: 0, ";
  pipeline("", "m_OpaqueLayerMask: {m_Bits: 1}",
           {render_objects(x_ray + "Event: 300"), render_objects(hero + "Event: 500, "),
            render_objects(hero) + ", m_Active: 0"});
  const Frame frame = frame_of(scene);
  EXPECT_EQ(objects_on(frame, "camera"), "Wall Hero Glass Hero");
  EXPECT_THAT(native_color(frame, 24, 16), is_rgb(0, 255, 0));
  EXPECT_THAT(native_color(frame, 8, 16), is_rgb(255, 0, 0));
  EXPECT_EQ(frame.accounting.renderers.drawn, 3U);

  pipeline("", "m_OpaqueLayerMask: {m_Bits: 1}",
           {render_objects("filterSettings: {LayerMask: {m_Bits: 256}, PassNames: [Outline]}")});
  EXPECT_EQ(frame_of(scene).accounting.renderers.culled, 1U);

  // The wall marks the stencil before the opaque objects, and the hero is drawn only over the mark.
  pipeline("", "m_OpaqueLayerMask: {m_Bits: 0}, m_TransparentLayerMask: {m_Bits: 0}",
           {render_objects(hero + "overrideMaterial: " + green +
                           ", stencilSettings: {overrideStencilState: 1, stencilReference: 3, "
                           "stencilCompareFunction: 3}"),
            render_objects("Event: 250, filterSettings: {LayerMask: {m_Bits: 1}}, "
                           "overrideDepthState: 1, enableWrite: 0, "
                           "stencilSettings: {overrideStencilState: 1, stencilReference: 3, "
                           "stencilCompareFunction: 8, passOperation: 2}")});
  const Frame masked = frame_of(scene);
  EXPECT_THAT(native_color(masked, 24, 16), is_rgb(0, 255, 0));
  EXPECT_THAT(native_color(masked, 8, 16), is_rgb(0, 0, 255));

  pipeline("", "", {render_objects(hero + "overrideMaterial: " + ref(2100000, "gone.mat"))});
  EXPECT_THAT(causes_of(frame_of(scene)), HasSubstr("left out Hero"));
}

TEST_F(UrpFrame, AStackDrawsItsOverlaysOverItsBase) {
  const auto stacked = [&](const std::string& overlay, const std::string& stack,
                           const LoadOptions& options = {}) {
    const std::string view = "orthographic: 1, orthographic size: 0.5, m_CullingMask: ";
    return frame_of(
        game_object(100, "Base",
                    {{20, view + "{m_Bits: 1}"}, {114, camera_data("m_Cameras: [" + stack + "]")}},
                    at(0, 0, -5)) +
            game_object(200, "Gun",
                        {{20, view + "{m_Bits: 256}, m_Depth: -5"},
                         {114, camera_data("m_CameraType: 1, " + overlay)}},
                        at(0, 0, -5)) +
            quad(10, "World", red) + quad(20, "Held", green, 1, 8, 0.5F),
        options);
  };
  const Frame cleared = stacked("", ref(202));
  EXPECT_EQ(cleared.draws().back()->label.camera, "Gun");
  EXPECT_THAT(native_color(cleared, 24, 16), is_rgb(0, 255, 0));
  EXPECT_THAT(native_color(cleared, 8, 16), is_rgb(255, 0, 0));
  EXPECT_EQ(causes_of(cleared), "");
  EXPECT_THAT(native_color(stacked("m_ClearDepth: 0", ref(202)), 24, 16), is_rgb(255, 0, 0));
  EXPECT_EQ(objects_on(stacked("", ""), "camera"), "World");
  EXPECT_EQ(objects_on(stacked("", ref(202), {.camera = "Base"}), "camera"), "World Held");
}

TEST_F(UrpFrame, TheRenderScaleSizesTheFrame) {
  for (const auto& [scale, side] : {std::pair{"0.5", 16}, {"0.97", 32}, {"1.5", 48}}) {
    pipeline(std::string("m_RenderScale: ") + scale);
    EXPECT_EQ(frame_of(camera + quad(10, "Q", red)).output_target().width, side) << scale;
  }
}

TEST_F(UrpFrame, The2dRendererSortsOpaqueObjectsAsTransparentOnes) {
  const std::string scene =
      camera + quad(10, "Near", red) + quad(20, "Far", green, 1) +
      game_object(
          30, "Behind",
          shows(kQuad, stock("glass", kUrpUnlit, "a: 1", "_Surface: 1"), "m_SortingOrder: -1"));
  EXPECT_EQ(objects_on(frame_of(scene), "camera"), "Near Far Behind");
  pipeline("", "", {}, k2dRenderer);
  EXPECT_EQ(objects_on(frame_of(scene), "camera"), "Behind Far Near");
}

TEST_F(UrpFrame, LightsAddNoPassAndFallOffWithTheSquare) {
  asset("lit.shader", urp_shader_of(urp_pass("UniversalForward", "sum()", "",
                                             "#pragma multi_compile _ _ADDITIONAL_LIGHTS\n" +
                                                 urp_include("Lighting") + R"(float4 sum() {
        float3 color = GetMainLight().color;
        #ifdef _ADDITIONAL_LIGHTS
        for (int i = 0; i < GetAdditionalLightsCount(); ++i) { Light l = GetAdditionalLight(i, float3(0, 0, 0)); color += l.color * l.distanceAttenuation; }
        #endif
        return float4(color, 1); })")));
  material("lit.mat", ref(4800000, "lit.shader"));
  const auto light = [](int id, int type, const std::string& color, float z, float intensity) {
    return game_object(
        id, "L",
        {{108, fmt::format("m_Type: {}, m_Color: {{{}}}, m_Intensity: {}, m_Range: 4", type, color,
                           intensity)}},
        at(0, 0, z));
  };
  const std::string scene =
      camera + quad(10, "Q", ref(2100000, "lit.mat")) + light(20, 1, "r: 1, g: 0, b: 0", 0, 0.4F) +
      light(30, 2, "r: 0, g: 1, b: 0", -2, 2) + light(40, 2, "r: 0, g: 0, b: 1", -3, 1);
  // 2 × (1 − (2/4)⁴)² / 2², and (1 − (3/4)⁴)² / 3².
  const Frame frame = frame_of(scene);
  EXPECT_EQ(frame.draws().size(), 1U);
  EXPECT_THAT(native_color(frame), is_rgb(102, 112, 13));
  pipeline("m_AdditionalLightsPerObjectLimit: 1");
  EXPECT_THAT(native_color(frame_of(scene)), is_rgb(102, 112, 0));
  pipeline("m_AdditionalLightsRenderingMode: 0");
  EXPECT_THAT(native_color(frame_of(scene)), is_rgb(102, 0, 0));
  pipeline("m_AdditionalLightsRenderingMode: 0", "m_RenderingMode: 2");
  EXPECT_THAT(native_color(frame_of(scene)), is_rgb(102, 112, 13));
}

TEST_F(UrpFrame, EachKindOfLightCastsItsShadow) {
  const std::string white = stock("white", kUrpLit, "r: 1, g: 1, b: 1, a: 1", "_Smoothness: 0");
  // The blocker is behind the camera, and shades the right half of the wall.
  const std::string scene =
      record(104, 1, "m_AmbientMode: 3, m_AmbientSkyColor: {r: 0, g: 0, b: 0}") + camera +
      quad(10, "Wall", white) + quad(20, "Blocker", white, -6, 0, 0.5F);
  const auto lit_by = [&](int type) {
    return frame_of(
        scene +
        game_object(
            30, "L",
            {{108,
              fmt::format("m_Type: {}, m_Range: 100, m_Intensity: {}, m_Shadows: {{m_Type: 1}}",
                          type, type == 1 ? 1 : 64)}},
            at(0, 0, -8)));
  };
  EXPECT_EQ(objects_on(lit_by(2), "shadow_map"), "");
  pipeline(
      "m_AdditionalLightShadowsSupported: 1, m_MainLightShadowmapResolution: 256, "
      "m_AdditionalLightsShadowmapResolution: 256");
  for (const int type : {0, 1, 2}) {
    const Frame frame = lit_by(type);
    EXPECT_THAT(objects_on(frame, "shadow_map"), HasSubstr("Blocker")) << type;
    EXPECT_GT(native_color(frame, 4, 16)[0], 200) << type;
    EXPECT_THAT(native_color(frame, 28, 16), is_rgb(0, 0, 0)) << type;
    EXPECT_EQ(causes_of(frame), "") << type;
  }
  EXPECT_TRUE(passes_compare(lit_by(2)));
  pipeline("m_MainLightShadowsSupported: 0");
  EXPECT_EQ(objects_on(lit_by(1), "shadow_map"), "");
}

TEST_F(UrpFrame, ABrokenRendererIsNamedAndTheSceneStillDraws) {
  asset("renderer.asset", "%YAML 1.1\n--- !u!114 &11400000\nMonoBehaviour: {a: [}\n");
  const Frame frame = frame_of(camera + quad(10, "Q", red));
  EXPECT_THAT(causes_of(frame), HasSubstr("its renderer could not be read"));
  EXPECT_THAT(native_color(frame), is_rgb(255, 0, 0));
}

TEST_F(UrpFrame, SettingsWithAnEmptyKeyAreRead) {
  space.write("ProjectSettings/ProjectSettings.asset",
              "%YAML 1.1\n--- !u!129 &1\nPlayerSettings:\n  scriptingDefineSymbols:\n    : A\n    "
              "Android: B\n  m_ActiveColorSpace: 1\n");
  EXPECT_TRUE(scene_of(camera).linear);
}

}  // namespace
}  // namespace impasto::test
