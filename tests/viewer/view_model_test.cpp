// The viewer without its window.
#include "view_model.h"

#include <gmock/gmock.h>

#include <glm/glm.hpp>

#include "blend_presets.h"
#include "files.h"
#include "orbit.h"
#include "paint_shader.h"

namespace impasto::test {
namespace {

namespace fs = std::filesystem;
using namespace viewer;
using testing::HasSubstr;

constexpr Rgb kRed{255, 0, 0}, kGreen{0, 255, 0}, kBlue{0, 0, 255}, kBlack{0, 0, 0};

// Where a point is in the picture, in heights from its middle, with y down.
glm::vec2 on_screen(const Camera& camera, const glm::vec3& point) {
  const glm::vec3 right = glm::normalize(glm::cross(camera.up, camera.forward));
  const glm::vec3 offset = point - camera.position;
  const float height =
      2 * camera.orthographic_size.value_or(glm::dot(offset, camera.forward) *
                                            std::tan(glm::radians(camera.fov) / 2));
  return glm::vec2(glm::dot(offset, right), -glm::dot(offset, glm::cross(camera.forward, right))) /
         height;
}

TEST(Orbit, TheSceneFollowsThePointer) {
  for (const std::optional<float> size : {std::optional<float>(), std::optional(3.0F)}) {
    const Orbit home({.automatic = false, .position = {0, 0, -5}, .orthographic_size = size},
                     {{0, 0, 0}, 1});
    const auto seen = [&](const glm::vec3& point, auto move) {
      Orbit orbit = home;
      move(orbit);
      return on_screen(orbit.camera(), point);
    };
    const auto orbit = [](Orbit& o) { o.orbit({0.2F, 0.1F}); };
    EXPECT_LT(glm::length(seen({0, 0, 0}, orbit)), 1e-5F);
    EXPECT_GT(seen({0, 0, -1}, orbit).x, 0.05F);
    EXPECT_GT(seen({0, 0, -1}, orbit).y, 0.02F);
    EXPECT_NEAR(seen({0, 1, 0}, orbit).x, 0, 1e-5F) << "it must not roll";
    EXPECT_LT(glm::distance(seen({0, 0, 0},
                                 [](Orbit& o) {
                                   o.pan({0.2F, -0.3F});
                                 }),
                            {0.2F, -0.3F}),
              1e-5F);
    EXPECT_LT(seen({0, 0, 0}, [](Orbit& o) { o.look({0.2F, 0}); }).x, -0.1F);
    EXPECT_GT(seen({1, 0, 0}, [](Orbit& o) { o.zoom(3); }).x,
              1.4F * on_screen(home.camera(), {1, 0, 0}).x);
    const float top = seen({9, 22, 4}, [](Orbit& o) { o.frame({{9, 2, 4}, 20}, 2); }).y;
    EXPECT_TRUE(top > -0.501F && top < -0.4F) << top;
  }
}

TEST(Orbit, ZoomKeepsThePivotBetweenThePlanes) {
  for (const float steps : {-1000.0F, -30.0F, 30.0F, 1000.0F}) {
    Orbit orbit({.automatic = false, .position = {0, 0, -5}, .near_plane = 2, .far_plane = 8},
                {{0, 0, 0}, 1});
    orbit.zoom(steps);
    const Camera& camera = orbit.camera();
    EXPECT_TRUE(0 < camera.near_plane && camera.near_plane < -camera.position.z &&
                -camera.position.z < camera.far_plane)
        << steps;
  }
}

TEST(Pacer, SettlesOnTheFinestDraftThatIsQuick) {
  struct Case {
    bool software;
    double full_ms;
    int side, divisor;
  };
  for (const Case& c : {Case{false, 5, 1280, 1},
                        {false, 200, 1280, 2},
                        {true, 5, 1280, 2},
                        {true, 1500, 1280, 5},
                        {true, 1e6, 1280, 6},
                        {true, 1e6, 64, 1}}) {
    Pacer pacer(c.software);
    pacer.took(5000, c.side);  // A kernel compiles.
    for (int i = 0; i < 9; ++i) pacer.took(c.full_ms / std::pow(pacer.divisor(c.side), 2), c.side);
    EXPECT_EQ(pacer.divisor(c.side), c.divisor) << c.full_ms << " ms at " << c.side;
  }
}

// A red wall, then a green pane before its top left quarter.
class ViewModelTest : public testing::Test {
 protected:
  static std::string scene(const std::string& first_material = "") {
    return kSmallScene + "materials:\n" + first_material + R"(
  wall: {shader: paint.shader, properties: {_Color: [1, 0, 0, 1]}}
  pane: {shader: paint.shader, queue: 3000, properties: {_Color: [0, 1, 0, 1]}}
objects:
  - {name: wall, mesh: quad, material: wall, position: [0, 0, 1]}
  - {name: pane, mesh: quad, material: pane, position: [-0.25, 0.25, 0], scale: 0.5})";
  }

  void SetUp() override {
    space.write("paint.shader", paint_shader());
    space.write("scene.yaml", scene());
  }
  ViewModel open(const std::string& input = "scene.yaml", const LoadOptions& load = {},
                 const std::string& output = "out") {
    ViewModel model({space.path() / input, space.path() / output, load}, renderer());
    model.reload();
    return model;
  }
  static Rgb at(const Shown& shown, int x, int y) { return shown.display->chart.picture.at(x, y); }

  Workspace space;
  Request request;
};

TEST_F(ViewModelTest, EditsChangeThePictureAndTheCounts) {
  ViewModel model = open();
  const Shown plain = model.show(request);
  EXPECT_EQ(at(plain, 4, 4), kGreen);
  EXPECT_EQ(model.show(request).display, plain.display) << "nothing changed, so nothing is drawn";

  request.setup.edits[{"pane"}] = {.values = {{"_Color", {0, 0, 1, 1}}}, .queue = 1000};
  Shown shown = model.show(request);
  model.annotate(shown);
  EXPECT_EQ(at(shown, 4, 4), kBlue);
  EXPECT_EQ(shown.figures->draws.at(0).label.object, "pane");
  EXPECT_EQ(shown.figures->totals.counts[Counter::Shaded], 1024U);
  EXPECT_EQ(shown.unedited.value().counts[Counter::Shaded], 1280U);

  request.setup.edits[{"pane"}].states[std::nullopt].depth_write = false;
  EXPECT_EQ(at(model.show(request), 4, 4), kRed);
}

TEST_F(ViewModelTest, EachChannelShowsItsBufferWithALegend) {
  ViewModel model = open();
  request.setup.edits[{"pane"}].states[0].stencil = {.ref = 7,
                                                     .front = {.pass = StencilOp::Replace}};
  struct Case {
    Channel channel;
    const char *on_pane, *on_wall;
  };
  for (const Case& c : {Case{Channel::Depth, "5", "6"},
                        {Channel::Stencil, "7", "0"},
                        {Channel::Heatmap, "2", "1"}}) {
    request.look = {c.channel};
    const Shown shown = model.show(request);
    const auto label_at = [&](int x) {
      const std::vector<Swatch>& legend = shown.display->chart.legend;
      const auto found = std::ranges::find(legend, at(shown, x, 4), &Swatch::color);
      return found != legend.end() ? found->label : "none";
    };
    EXPECT_EQ(label_at(4), c.on_pane);
    EXPECT_EQ(label_at(20), c.on_wall);
    if (c.channel == Channel::Depth && !on_llvmpipe()) continue;
    request.look.source = Source::Split;
    const Shown split = model.show(request);
    EXPECT_EQ(split.display->source, Source::Split);
    EXPECT_EQ(split.display->chart.picture.pixels, shown.display->chart.picture.pixels);
    request.look.source = Source::Difference;
    EXPECT_THAT(model.show(request).display->chart.picture.pixels, testing::Each(kBlack));
  }
}

TEST_F(ViewModelTest, TheSplitAndTheDifferenceShowWhereTheBackendsPart) {
  // A native shader cannot see the depth test that follows its own depth, so it counts the pane.
  space.write("paint.shader",
              image_shader("float4 _Color;\nfloat4 frag(v2f_img i, out float z : SV_Depth) : "
                           "SV_Target { z = _Color.g / 2; return _Color; }"));
  ViewModel model = open();
  request.look = {.channel = Channel::Heatmap,
                  .source = Source::Split,
                  .counter = Counter::Passed,
                  .split = 0.25F};
  const Shown split = model.show(request);
  EXPECT_EQ(at(split, 7, 4), at(split, 20, 4));
  EXPECT_NE(at(split, 8, 4), at(split, 20, 4));
  request.look.source = Source::Difference;
  const Shown difference = model.show(request);
  EXPECT_EQ(std::ranges::count(difference.display->chart.picture.pixels, kBlack), 768);
}

TEST_F(ViewModelTest, WhatNativeCannotDoIsSaid) {
  ViewModel model = open();
  request.look = {Channel::Heatmap, Source::Native, Counter::Hidden};
  EXPECT_THAT(model.show(request).display->refusal.value_or(""), HasSubstr("counts only"));
  request.look = {.source = Source::Native};
  const auto preset =
      std::ranges::find(blend_presets(), std::string_view("Difference"), &BlendPreset::name);
  request.setup.edits[{"pane"}].states[0].blend = preset->blend;
  const Shown shown = model.show(request);
  EXPECT_EQ(at(shown, 4, 4), Rgb(255, 255, 0));
  EXPECT_EQ(shown.display->refusal.has_value(), !renderer().device().advanced_blending);
}

TEST_F(ViewModelTest, SortErrorsAreMarkedAndBlamed) {
  ViewModel model = open();
  request.setup.edits[{"wall"}] = {.queue = 3001, .states = {{0, {.depth_test = Compare::Always}}}};
  request.look.channel = Channel::SortErrors;
  const Shown shown = model.show(request);
  EXPECT_EQ(std::ranges::count(shown.display->chart.picture.pixels, Rgb(255, 0, 255)), 256);
  EXPECT_THAT(shown.display->notes, testing::Contains("pane against wall: 256"));
}

TEST_F(ViewModelTest, SteppingStopsThePictureAndTheHistoryButNotTheList) {
  ViewModel model = open();
  request.pixel = {4, 4};
  for (const std::size_t last : {0, 1, 99}) {
    request.look.last_draw = last;
    Shown shown = model.show(request);
    model.annotate(shown);
    EXPECT_EQ(at(shown, 4, 4), last == 0 ? kRed : kGreen);
    EXPECT_EQ(shown.figures->draws.at(1).counts[Counter::Shaded], 256U);
    ASSERT_EQ(shown.history->fragments.size(), last == 0 ? 1U : 2U);
    ASSERT_EQ(shown.history->accounts.size(), shown.history->fragments.size() + 1);
    EXPECT_THAT(shown.history->accounts.back(),
                HasSubstr(last == 0 ? "(255, 0, 0, 255)" : "(0, 255, 0, 255)"));
  }
}

TEST_F(ViewModelTest, AHistoryIsTheWholeFramesThoughDrawsThatMissAreSkipped) {
  space.write("mirror.shader", R"(Shader "Mirror" { SubShader { GrabPass {} Pass { CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include "UnityCG.cginc"
sampler2D _GrabTexture;
float4 frag(v2f_img i) : SV_Target { return tex2D(_GrabTexture, float2(0.1, 0.5)); }
ENDCG } } })");
  space.write("scene.yaml", kSmallScene + R"(
materials:
  first: {shader: paint.shader, queue: 1000, properties: {_Color: [1, 0, 0, 1]}}
  mirror: {shader: mirror.shader, queue: 2000}
  misses: {shader: paint.shader, queue: 3000}
  last: {shader: paint.shader, queue: 4000}
objects:
  - {mesh: quad, material: first, position: [-0.5, 0, 0]}
  - {mesh: quad, material: mirror, position: [0.5, 0, 0]}
  - {mesh: quad, material: misses, position: [-0.5, 0, 0], scale: 0.5}
  - {mesh: quad, material: last, position: [0.5, 0, 1]})");
  ViewModel model = open();
  request.pixel = {24, 16};
  Shown shown = model.show(request);
  model.annotate(shown);
  const std::vector<FragmentRecord>& fragments = shown.history->fragments;
  ASSERT_EQ(fragments.size(), 2U);
  EXPECT_EQ(fragments[0].draw, 1U);
  EXPECT_EQ(fragments[0].after.color, glm::vec4(255, 0, 0, 255)) << "the grab needs draw 0";
  EXPECT_EQ(std::pair(fragments[1].draw, fragments[1].outcome),
            std::pair(3U, Outcome::DepthFailed));

  request.pixel = {0, 0};
  request.setup.camera = Camera{.automatic = false, .position = {9, 9, -5}, .orthographic_size = 1};
  shown = model.show(request);
  model.annotate(shown);
  EXPECT_THAT(shown.history->accounts, testing::ElementsAre(HasSubstr("met 0 fragments")));
}

TEST_F(ViewModelTest, AStepIntoTheShadowMapShowsIt) {
  space.write("scene.yaml",
              kSmallScene +
                  "lights: [{shadows: true, shadow_map_size: 48}]\n"
                  "materials: {m: {shader: lit.shader}}\nobjects: [{mesh: cube, material: m}]");
  std::string shader = paint_shader();
  space.write("lit.shader", shader.insert(shader.rfind('}'), "Fallback \"Diffuse\""));
  request.look.last_draw = 1;
  const Shown shown = open().show(request);
  EXPECT_EQ(shown.size, glm::ivec2(48));
  EXPECT_EQ(at(shown, 0, 0), kBlack);
  EXPECT_NE(at(shown, 24, 24), kBlack);
}

TEST_F(ViewModelTest, ADraftIsSmallerAndEstimatesItsCounts) {
  if (!renderer().device().software) GTEST_SKIP() << "a GPU drafts at full size while it keeps up";
  ViewModel model = open("scene.yaml", {.size = glm::ivec2(400)});
  request.draft = true;
  const Shown draft = model.show(request);
  EXPECT_EQ(draft.display->chart.picture.width, 200);
  EXPECT_TRUE(draft.figures->estimated);
  EXPECT_EQ(draft.figures->totals.counts[Counter::Shaded], 200'000U);
  const std::string png = read_bytes(model.save(Export::Picture, request));
  request.draft = false;
  const Shown whole = model.show(request);
  EXPECT_FALSE(whole.figures->estimated);
  EXPECT_EQ(png, encode_png(whole.display->chart.picture));
}

TEST_F(ViewModelTest, ADraftsShadowMapIsAPowerOfTwoOnlyIfTheFramesIs) {
  Document document(space.write("lit.yaml",
                                "materials: {m: {shader: Diffuse}}\nlights: [{shadows: "
                                "true}]\nobjects: [{mesh: cube, material: m}]"),
                    {});
  document.reload();
  Scene lit = document.apply_setup({}).scene;
  for (const auto& [side, divisor, drafted] : {std::tuple{2048, 1, 2048},
                                               {2048, 3, 1024},
                                               {2048, 6, 512},
                                               {1536, 4, 384},
                                               {1536, 6, 260}}) {
    lit.lights[0].shadow_map_size = side;
    Diagnostics ignored;
    EXPECT_THAT(document.plan(lit, divisor, ignored).targets,
                testing::Contains(testing::AllOf(testing::Field(&Target::name, "shadow_map"),
                                                 testing::Field(&Target::width, drafted))));
  }
}

TEST_F(ViewModelTest, AFailedReloadKeepsTheSceneAndEditsFindTheirMaterialAgain) {
  ViewModel model = open();
  request.setup.edits[{"pane"}].values["_Color"] = {0, 0, 1, 1};
  request.setup.edits[{"gone"}].queue = 1;
  space.write("paint.shader", paint_shader("oops"));
  EXPECT_TRUE(model.document().stale());
  EXPECT_EQ(error_from([&] { model.reload(); }).where.line, 8);
  EXPECT_FALSE(model.document().stale());
  EXPECT_EQ(at(model.show(request), 4, 4), kBlue);
  EXPECT_EQ(error_from([&] { model.save(Export::Scene, request); }).rule, "export");

  space.write("paint.shader", paint_shader());
  space.write("scene.yaml", scene("  first: {shader: paint.shader}"));
  EXPECT_TRUE(model.document().stale());
  model.reload();
  const Shown shown = model.show(request);
  EXPECT_EQ(shown.materials.size(), 3U);
  EXPECT_EQ(std::pair(at(shown, 4, 4), at(shown, 20, 4)), std::pair(kBlue, kRed));
  EXPECT_THAT(shown.findings.at(0).message, HasSubstr("'gone' is gone"));
}

TEST_F(ViewModelTest, AnExportedSceneDrawsWhatWasShown) {
  fs::copy(kSource / "fuzz/seeds/Assets", space.path() / "Assets");
  space.write("Assets/glass.shader", paint_shader());
  space.write_image("maps/a: b.tga", 2, {{255, 0, 255, 255}, {0, 255, 255, 255}});
  space.write("latin.obj",
              "mtllib latin.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 1\nusemtl caf\xE9\nf 1 2 3\nf 3 2 1\n");
  space.write("latin.mtl", "newmtl caf\xE9\nKd 1 1 0\n");
  space.write("twins.yaml", R"(
materials: {default: {shader: paint.shader}}
objects: [{mesh: sphere, material: default}, {mesh: cube, position: [1, 0, 0]},
          {particles: {count: 5}, material: default}])");
  fs::create_directories(space.path() / "deep/er");
  std::error_code no_links;
  fs::create_directory_symlink(space.path() / "deep/er", space.path() / "link", no_links);
  const std::string map = fs::relative(space.path() / "maps/a: b.tga").generic_string();
  const LoadOptions plain{.size = glm::ivec2(48, 32)};
  LoadOptions painted = plain;
  painted.shader = fs::relative(space.path() / "paint.shader").string();
  LoadOptions with_settings = painted;
  with_settings.settings = {"_MainTex={file: '" + map + "', filter: point}", "_Color=[1, 0.5, 1]"};
  struct Case {
    const char *input, *output;
    LoadOptions options;
    MaterialKey material;
  };
  const Case cases[] = {{"scene.yaml", "", plain, {"pane"}},
                        {"scene-1.yaml", "", plain, {"wall"}},
                        {"twins.yaml", "link", with_settings, {"default", 1}},
                        {"Assets/rig.gltf", "out/of/the/way", painted, {"material 0"}},
                        {"Assets/hut.obj", "link/../up", with_settings, {"straw"}},
                        {"latin.obj", "out", painted, {"caf\xE9"}},
                        {"paint.shader", "out", plain, {"paint"}},
                        {"Assets/glass.mat", "out", plain, {"glass"}}};
  for (const Case& c : cases) {
    SCOPED_TRACE(c.input);
    ViewModel model = open(c.input, c.options, c.output);
    const std::string input = read_bytes(space.path() / c.input);
    const Overview overview = model.show({}).overview;
    Orbit orbit(overview.camera, overview.bounds);
    orbit.orbit({0.11F, 0.07F});
    request.setup = {orbit.camera(), 0.37F};
    const Shown unedited = model.show(request);
    request.setup.edits[c.material] = {{{"_MainTex", map}},
                                       {{"_Color", {0.3F, 0.6F, 0.9F, 1}}},
                                       2999,
                                       {{std::nullopt, {.cull = Cull::Off}}}};
    const Shown shown = model.show(request);
    EXPECT_FALSE(same_pixels(*shown.display->capture, *unedited.display->capture));

    Diagnostics ignored;
    const Frame frame = plan_file(model.save(Export::Scene, request), {}, ignored);
    const Capture again = renderer().render(frame, {.count = Counting::All});
    EXPECT_TRUE(same_pixels(again, *shown.display->capture));
    EXPECT_TRUE(same_counts(again, *shown.display->capture));
    EXPECT_EQ(read_bytes(space.path() / c.input), input);
  }
}

}  // namespace
}  // namespace impasto::test
