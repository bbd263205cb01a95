// Outlines lose nothing that shows, and the files that hold them save what was measured.
#include "impasto/trim.h"

#include "../unity/flat_project.h"
#include "files.h"

namespace impasto::test {
namespace {

// Its middle is left of the picture's and above it, so that a mirrored outline would cut it.
glm::ivec4 lopsided(int x, int y) {
  return {255, 128, 0, std::abs(x % 32 - 10) + std::abs(y % 32 - 19) < 8 ? 255 : 0};
}

class Trims : public FlatProject {
 protected:
  template <typename Color>
  double area_of_image(const Color& color, const TrimOptions& options = {},
                       const std::string& from = "", const std::string& to = "") const {
    image("a.tga", {32, 32}, color);
    const std::filesystem::path meta = space.path() / "Assets/a.tga.meta";
    if (!from.empty()) space.write("Assets/a.tga.meta", replaced(read_text(meta), from, to));
    return trim_image(space.path() / "Assets/a.tga", options).meshes.at(0).area * 32 * 32;
  }

  // Writes the results to `trimmed`, and holds trimmed.yaml to the figures.
  Trimming trimmed(const std::filesystem::path& input,
                   const LoadOptions& options = {.size = glm::ivec2(64)}) const {
    const Scene scene = load(input, options);
    FramePlanner planner;
    const Trimming trimming = trim_scene(renderer(), scene, planner);
    std::vector<OutputFile> files = trim_files(trimming);
    files.push_back(trimmed_scene_file(trimming, input, options, scene, space.path() / "trimmed"));
    for (const OutputFile& file : files) space.write("trimmed/" + file.name, file.bytes);
    const Drawn before = draw_file(input, options),
                after = draw_file(space.path() / "trimmed/trimmed.yaml");
    const TrimSaving saving = trimming.saving.value_or(TrimSaving{});
    EXPECT_EQ(saving.before, shaded_in(before));
    EXPECT_EQ(saving.after, shaded_in(after));
    EXPECT_EQ(saving.changed_pixels, 0U);
    EXPECT_TRUE(same_pixels(after.capture, before.capture));
    return trimming;
  }
  std::filesystem::path quad_with(const std::string& material,
                                  const std::string& mesh = "quad") const {
    return space.write(
        "scene.yaml",
        fmt::format("{}materials: {{m: {{{}, properties: {{_MainTex: Assets/a.tga}}}}}}\n"
                    "objects: [{{mesh: {}, material: m}}]",
                    kSmallScene, material, mesh));
  }
  static std::uint64_t shaded_in(const Drawn& drawn) {
    return totals_of(drawn.frame, drawn.capture).counts[Counter::Shaded];
  }
  static double share_left(const Trimming& trimming) {
    const TrimSaving saving = trimming.saving.value_or(TrimSaving{});
    return static_cast<double>(saving.after) / static_cast<double>(saving.before);
  }
};

TEST_F(Trims, AnImagesOutlineFollowsWhatShows) {
  const auto within = [](int x, int y, int reach) {
    return std::max(std::abs(2 * x - 31), std::abs(2 * y - 31)) < reach;
  };
  // A square of 6 texels, in a fainter and darker one of 16.
  const auto squares = [&](int x, int y) {
    return within(x, y, 6)    ? glm::ivec4(255)
           : within(x, y, 16) ? glm::ivec4(0, 0, 0, 100)
                              : glm::ivec4(255, 0, 0, 0);
  };
  const std::string point = "filterMode: 0", plain = "enableMipMap: 0";
  EXPECT_NEAR(area_of_image(squares), 16 * 16, 0.5);
  EXPECT_NEAR(area_of_image(squares, {}, point, "filterMode: 1"), 17 * 17, 0.5);
  EXPECT_NEAR(area_of_image(squares, {.blend = TrimBlend::Additive}), 6 * 6, 0.5);
  EXPECT_NEAR(area_of_image(squares, {.blend = TrimBlend::Premultiplied}), 32 * 32, 0.5);
  EXPECT_NEAR(area_of_image(squares, {.cutoff = 0.5F}), 6 * 6, 0.5);
  EXPECT_NEAR(area_of_image(squares, {.smallest = 8, .cutoff = 0.5F}, plain, "enableMipMap: 1"),
              8 * 8, 0.5);
  EXPECT_NEAR(
      area_of_image([&](int x, int y) { return glm::ivec4(within(x, y, 6) ? 9 : 0, 0, 0, 255); }),
      6 * 6, 0.5);
  // Two frames of four have a texel each, at the two ends of a row.
  const auto flipbook = [](int x, int y) {
    return glm::ivec4((x == 2 && y == 5) || (x == 16 + 11 && y == 16 + 5) ? 255 : 0);
  };
  EXPECT_NEAR(area_of_image(flipbook, {.vertices = 4, .tiles = {2, 2}}), 10 * 4, 0.5);
  EXPECT_THAT(error_from([&] { area_of_image([](int, int) { return glm::ivec4(0); }); }).message,
              HasSubstr("nothing shows"));
}

TEST_F(Trims, TheObjTakesTheQuadsPlace) {
  image("a.tga", {32, 32}, lopsided);
  const Trimming trimming = trimmed(quad_with("shader: Unlit/Transparent"));
  EXPECT_NEAR(share_left(trimming), trimming.meshes.at(0).area, 0.01);
  EXPECT_LT(share_left(trimming), 0.15);
  const Drawn quad = draw_file(quad_with("shader: Unlit/Transparent"));
  const Drawn outline = draw_file(quad_with("shader: Unlit/Transparent", "trimmed/a.obj"));
  EXPECT_TRUE(same_pixels(outline.capture, quad.capture));
  EXPECT_LT(shaded_in(outline), shaded_in(quad) / 6);
}

TEST_F(Trims, SmallCardsStayWholeIfTheyWouldWidenTheOutline) {
  image("a.tga", {32, 32}, lopsided);
  const Trimming trimming = trimmed(space.write("scene.yaml", kSmallScene + R"(
materials:
  big: &m {shader: Unlit/Transparent, properties: {_MainTex: {file: Assets/a.tga, mipmaps: true}}}
  small: *m
objects: [{mesh: quad, material: big}, {mesh: quad, material: small, scale: 0.0625}])"));
  EXPECT_THAT(trimming.meshes.at(0).materials, ElementsAre("big"));
  EXPECT_LT(share_left(trimming), 0.15);
}

TEST_F(Trims, WhatClearTexelsAffectIsLeftWhole) {
  image("a.tga", {32, 32}, lopsided);
  EXPECT_EQ(share_left(trimmed(quad_with("shader: Unlit/Transparent, state: {ZWrite: On}"))), 1);
  EXPECT_LT(share_left(trimmed(quad_with("shader: Unlit/Transparent Cutout"))), 0.15);
  space.write("a.shader", image_shader("sampler2D _MainTex; float4 frag(v2f_img i) : SV_Target { "
                                       "return tex2D(_MainTex, i.uv + _Time.y / 2); }",
                                       "Blend SrcAlpha OneMinusSrcAlpha ZWrite Off",
                                       R"(_MainTex ("", 2D) = "" {})"));
  const Trimming moved = trimmed(quad_with("shader: a.shader"));
  EXPECT_EQ(share_left(moved), 1);
  EXPECT_EQ(moved.meshes.at(0).area, 1);
  EXPECT_THAT(moved.findings.at(0).message, HasSubstr("would change"));
}

TEST_F(Trims, AMaterialGivesItsTextureAndItsBlend) {
  image("a.tga", {32, 32}, [](int x, int y) { return glm::ivec4(lopsided(x, y).a, 0, 0, 255); });
  material("fx.mat", built_in_ref(10720),
           "m_TexEnvs: [_MainTex: {m_Texture: " + ref(2800000, "a.tga") + "}]");
  const Trimming trimming =
      trim_material(renderer(), load(space.path() / "Assets/fx.mat", {.size = glm::ivec2(64)}));
  EXPECT_LT(trimming.meshes.at(0).area, 0.15);
  EXPECT_FALSE(trimming.saving);
}

TEST_F(Trims, ParticlesKeepEveryFrameOfTheirFlipbook) {
  image("a.tga", {64, 32}, [](int x, int y) { return lopsided(x < 32 ? x : x - 6, y); });
  material("fx.mat", built_in_ref(10721),
           "m_TexEnvs: [_MainTex: {m_Texture: " + ref(2800000, "a.tga") + "}]");
  for (const float time : {1.0F, 4.0F}) {
    const std::string system =
        "InitialModule: {startSpeed: 0}, ShapeModule: {enabled: 0}, UVModule: {enabled: 1, tilesX: "
        "2, tilesY: 1}, "
        "EmissionModule: {rateOverTime: 0, m_Bursts: [{countCurve: {scalar: 2}}]}";
    const auto scene = [&](const std::string& settings) {
      return objects(
          "s.unity",
          flat_camera() +
              game_object(10, "Fx",
                          {{198, system},
                           {199, settings + ", m_Materials: [" + ref(2100000, "fx.mat") + "]"}}));
    };
    const LoadOptions options{.size = glm::ivec2(64), .time = time};
    const Drawn quads = draw_file(scene("m_MaxParticleSize: 9"), options);
    const Trimming trimming = trimmed(scene("m_MaxParticleSize: 9"), options);
    // The steps, as a user would take them.
    asset("a.obj", read_bytes(space.path() / "trimmed/a.obj"));
    const Drawn meshes = draw_file(
        scene("m_RenderMode: 4, m_RenderAlignment: 0, m_Mesh: " + ref(4300000, "a.obj")), options);
    EXPECT_EQ(shaded_in(meshes), trimming.saving.value_or(TrimSaving{}).after);
    EXPECT_TRUE(same_pixels(meshes.capture, quads.capture));
    EXPECT_EQ(trimming.meshes.at(0).tiles, glm::ivec2(2, 1));
    EXPECT_NEAR(share_left(trimming), 0.22, 0.03);
  }
  EXPECT_THAT(read_text(space.path() / "trimmed/steps.txt"),
              AllOf(HasSubstr("It is for: Fx"), HasSubstr("Render Mode to Mesh")));
}

TEST_F(Trims, ASpritesMetaFileGivesTheSavingOnceItIsCopied) {
  const std::string settings =
      "TextureImporter:\n  mipmaps:\n    enableMipMap: 0\n  textureSettings:\n    filterMode: 0\n"
      "  textureType: 8\n  spritePixelsToUnits: 32\n  spriteMeshType: 0\n";
  const std::string single =
      "  spriteMode: 1\n  spriteSheet:\n    sprites: []\n    outline: []\n  userData: kept\n";
  const std::string sheet =
      "  spriteMode: 2\n  spriteSheet:\n    sprites:\n    - name: Leaf\n      rect: {x: 32, y: 0, "
      "width: 32, height: 32}\n"
      "      outline:\n      - - {x: 0, y: 0}\n        - {x: 1, y: 0}\n        - {x: 0, y: 1}\n    "
      "  internalID: 21300000\n  userData: kept\n";
  for (const std::string& mode : {single, sheet, replaced(sheet, "\n", "\r\n")}) {
    image("a.tga", {mode == single ? 32 : 64, 32}, lopsided);
    asset("a.tga", read_bytes(space.path() / "Assets/a.tga"), settings + mode);
    const std::filesystem::path scene =
        objects("s.unity", flat_camera() + game_object(10, "Leaf", {{212, sprite_ref("a.tga")}}));
    const Drawn before = draw_file(scene, {.size = glm::ivec2(64)});
    const Trimming trimming = trimmed(scene);
    EXPECT_LT(share_left(trimming), 0.15);
    const std::string meta = read_text(space.path() / "trimmed/a.tga.meta");
    EXPECT_THAT(meta, AllOf(HasSubstr(guid_of("a.tga")), HasSubstr("userData: kept")));
    space.write("Assets/a.tga.meta", meta);
    const Drawn after = draw_file(scene, {.size = glm::ivec2(64)});
    EXPECT_EQ(shaded_in(after), trimming.saving.value_or(TrimSaving{}).after);
    EXPECT_TRUE(same_pixels(after.capture, before.capture));
  }
}

}  // namespace
}  // namespace impasto::test
