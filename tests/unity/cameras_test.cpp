// A Unity scene's cameras, lights, fog and settings.
#include "impasto/explain.h"
#include "test_project.h"

namespace impasto::test {
namespace {

class UnityCameras : public UnityProject {};

const std::string kBlueBehind = "m_ClearFlags: 2, m_BackGroundColor: {r: 0, g: 0, b: 1, a: 1}, ";

TEST_F(UnityCameras, DrawByDepthWithTheirMasksViewportsAndClears) {
  const std::string quads =
      game_object(10, "Near", shows(kQuad, kRed), at(0.5F, 0, -1)) +
      game_object(20, "Far", shows(kQuad, kGreen), at(0, 0.5F, 1), "m_Layer: 8");
  const auto with_second = [&](const std::string& clear, const LoadOptions& options = {}) {
    return picture_of(
        flat_camera(100, "Inset",
                    clear + "m_Depth: 1, m_CullingMask: {m_Bits: 256}, m_NormalizedViewPortRect: "
                            "{x: 0.25, y: 0, width: 0.5, height: 0.75}") +
            flat_camera(200, "Main", kBlueBehind + "m_Depth: -1, m_CullingMask: {m_Bits: 1}") +
            quads,
        options);
  };
  const Drawn depth_only = with_second("m_ClearFlags: 3, ");
  EXPECT_EQ(depth_only.order(), "Near Far");
  EXPECT_EQ(depth_only.frame.draws().at(1)->label.camera, "Inset");
  EXPECT_THAT(depth_only.at(20, 10), ElementsAre(0, 255, 0, 255));
  EXPECT_THAT(depth_only.at(20, 28), ElementsAre(255, 0, 0, 255));
  EXPECT_THAT(depth_only.at(20, 7), ElementsAre(255, 0, 0, 255));
  EXPECT_THAT(depth_only.at(7, 10), ElementsAre(0, 0, 255, 255));
  EXPECT_EQ(depth_only.count(Counter::Shaded, 20, 10), 2U);
  EXPECT_TRUE(passes_compare(depth_only.frame));
  EXPECT_THAT(with_second("m_ClearFlags: 4, ").at(20, 10), ElementsAre(255, 0, 0, 255));
  const Drawn cleared =
      with_second("m_ClearFlags: 2, m_BackGroundColor: {r: 1, g: 1, b: 1, a: 1}, ");
  EXPECT_THAT(cleared.at(23, 31), ElementsAre(255, 255, 255, 255));
  EXPECT_THAT(cleared.at(24, 31), ElementsAre(255, 0, 0, 255));
  EXPECT_TRUE(passes_compare(cleared.frame));
  const Drawn alone = with_second("m_Enabled: 0, ", {.camera = "Inset"});
  EXPECT_EQ(alone.order(), "Far");
  EXPECT_EQ(alone.frame.accounting.renderers.culled, 1U);
  EXPECT_THAT(to_string(error_from([&] { with_second("", {.camera = "Insert"}); })),
              HasSubstr("did you mean 'Inset'"));
}

TEST_F(UnityCameras, ARenderTextureIsDrawnBeforeTheScreenShowsIt) {
  objects("view.renderTexture",
          record(84, 8400000, "m_Width: 8, m_Height: 8, m_TextureSettings: {m_FilterMode: 0}"));
  const std::string texture = ref(8400000, "view.renderTexture");
  material("screen.mat", built_in_ref(10752),
           "m_Colors: [], m_TexEnvs: [_MainTex: {m_Texture: " + texture + "}]");
  const std::string rest =
      flat_camera(200, "Main", "m_CullingMask: {m_Bits: 1}") +
      game_object(10, "Screen", shows(kQuad, ref(2100000, "screen.mat"))) +
      game_object(20, "Seen", shows(kQuad, kGreen), at(0, 0.5F, 0), "m_Layer: 1");
  const Drawn drawn = picture_of(
      rest + flat_camera(100, "Spy",
                         kBlueBehind + "m_Depth: 5, m_CullingMask: {m_Bits: 2}, m_TargetTexture: " +
                             texture));
  EXPECT_THAT(drawn.at(4, 4), ElementsAre(0, 255, 0, 255));
  EXPECT_THAT(drawn.at(4, 28), ElementsAre(0, 0, 255, 255));
  EXPECT_EQ(totals_of(drawn.frame, drawn.capture).overdraw, 1);
  EXPECT_EQ(causes_of(drawn.frame), "");
  EXPECT_THAT(causes_of(frame_of(rest)), HasSubstr("no earlier camera draws its texture 'view'"));
}

TEST_F(UnityCameras, FogFollowsItsThreeFormulas) {
  const std::string records =
      game_object(10, "Camera", {{20, "near clip plane: 0.001"}}, at(0, 0, -4)) +
      game_object(20, "Wall", shows());
  for (const auto& [mode, red] : {std::pair{1, 0.6}, {2, std::exp(-0.8)}, {3, std::exp(-0.64)}}) {
    const Drawn drawn = picture_of(
        records + record(104, 2,
                         fmt::format("m_Fog: 1, m_FogMode: {}, m_FogDensity: 0.2, m_LinearFogEnd: "
                                     "10, m_FogColor: {{r: 0, g: 0, b: 1}}",
                                     mode)));
    EXPECT_NEAR(drawn.at(16, 16)[0], 255 * red, 1) << mode;
    EXPECT_NEAR(drawn.at(16, 16)[2], 255 * (1 - red), 1) << mode;
  }
}

TEST_F(UnityCameras, LightsAndShadowsFollowTheirMasksAndTheQualityLevel) {
  const std::string lit = built_in_ref(10302);
  const std::string records =
      flat_camera() + game_object(10, "Sun", {{108, "m_Type: 1, m_Shadows: {m_Type: 2}"}}) +
      game_object(20, "Lamp", {{108, "m_Type: 2, m_CullingMask: {m_Bits: 2}"}}) +
      game_object(30, "A", shows(kQuad, lit, "m_CastShadows: 0")) +
      game_object(40, "B", shows(kQuad, lit), at(0, 0, 1), "m_Layer: 1") +
      game_object(50, "Ghost", shows(kQuad, lit, "m_CastShadows: 3"), at(0, 0, -1));
  const Frame frame = frame_of(records);
  EXPECT_EQ(objects_on(frame, "camera"), "A B B");
  EXPECT_EQ(objects_on(frame, "shadow_map"), "Ghost B");
  setting("QualitySettings",
          "m_QualitySettings: [{pixelLightCount: 1, shadows: 0, antiAliasing: 4}]");
  setting("ProjectSettings", "m_ActiveColorSpace: 1");
  const Frame cheap = frame_of(records);
  EXPECT_EQ(objects_on(cheap, "camera") + objects_on(cheap, "shadow_map"), "A B");
  EXPECT_EQ(cheap.output_target().format, ColorFormat::Srgb8);
  EXPECT_EQ(cheap.output_target().samples, 4);
  EXPECT_EQ(frame_of(flat_camera(9000, "Camera", "m_AllowMSAA: 0")).output_target().samples, 1);
}

TEST_F(UnityCameras, AnAmbientGradientLightsFromAboveAndBelow) {
  const Drawn drawn = picture_of(
      flat_camera() + game_object(10, "Ball", shows(built_in_ref(10207), built_in_ref(10302))) +
      record(104, 2,
             "m_AmbientMode: 1, m_AmbientSkyColor: {r: 1, g: 0, b: 0}, m_AmbientEquatorColor: {r: "
             "0, g: 0, b: 0}, "
             "m_AmbientGroundColor: {r: 0, g: 0, b: 1}"));
  EXPECT_GT(drawn.at(16, 1)[0], 150 + drawn.at(16, 1)[2]);
  EXPECT_GT(drawn.at(16, 30)[2], 150 + drawn.at(16, 30)[0]);
}

TEST_F(UnityCameras, ASortingLayerOutranksTheOrderWithinIt) {
  setting("TagManager", "m_SortingLayers: [{uniqueID: 4294967295}, {uniqueID: 0}]");
  EXPECT_EQ(objects_on(frame_of(flat_camera() + game_object(10, "Usual", shows()) +
                                game_object(
                                    20, "Back",
                                    shows(kQuad, kRed, "m_SortingLayerID: -1, m_SortingOrder: 9"))),
                       "camera"),
            "Back Usual");
}

TEST(UnityDemo, IsWholeAndItsSmokeCostsTheMost) {
  const Drawn drawn =
      draw_file(kSource / "data/unity/Assets/Scenes/Camp.unity", {.size = glm::ivec2(160, 90)});
  EXPECT_THAT(drawn.diagnostics, IsEmpty());
  EXPECT_EQ(drawn.frame.accounting.renderers.drawn + drawn.frame.accounting.renderers.culled, 39U);
  EXPECT_EQ(drawn.frame.draws().at(costliest_draws(drawn.frame, drawn.capture).at(0))->label.object,
            "Campfire/Smoke");
}

}  // namespace
}  // namespace impasto::test
