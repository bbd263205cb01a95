// What the library offers an editor: state overrides, based scenes, properties and the file log.
#include "impasto/edit.h"

#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <random>

#include "impasto/file_log.h"
#include "impasto/plan.h"
#include "workspace.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Scene load(const std::filesystem::path& file, const LoadOptions& options = {}) {
  Diagnostics ignored;
  return load_scene(file, options, ignored);
}

TEST(StateOverride, TouchesColourPassesAndLetsFurtherLightsAdd) {
  const Workspace space;
  const Frame frame = space.plan(R"(
shadow_cascades: 1
lights: [{shadows: true}, {type: point}]
materials:
  m:
    shader: Diffuse
    state:
      - {ZTest: Always, ZWrite: On, Cull: Front, Blend: DstColor Zero, ColorMask: RB, Stencil: {Ref: 3, Comp: Equal}}
      - {pass: 1, ZTest: Equal}
objects: [{mesh: cube, material: m}])");
  std::vector<const Draw*> draws = frame.draws();
  ASSERT_EQ(draws.size(), 5U);
  draws.erase(draws.begin() + 1, draws.begin() + 3);  // Those of the shadows alone.
  const RenderState& caster = draws[0]->state;
  EXPECT_EQ(std::tuple(caster.depth_test, caster.cull, caster.stencil),
            std::tuple(Compare::LEqual, Cull::Back, StencilState{}));
  const BlendEquation multiply{BlendFactor::DstColor, BlendFactor::Zero};
  EXPECT_EQ(draws[1]->state,
            (RenderState{.cull = Cull::Front,
                         .depth_test = Compare::Always,
                         .stencil = {.ref = 3, .front = {Compare::Equal}, .back = {Compare::Equal}},
                         .blend = {multiply, multiply},
                         .color_mask = kMaskR | kMaskB}));
  EXPECT_EQ(draws[1]->label.source->blend.line, 8);
  const RenderState& light = draws[2]->state;
  EXPECT_EQ(std::tuple(light.depth_test, light.cull, light.depth_write, light.blend.color.dst),
            std::tuple(Compare::Equal, Cull::Front, false, BlendFactor::One));
}

TEST(StateOverride, APassThatIsNotDrawnGetsAWarning) {
  const Workspace space;
  Diagnostics warnings;
  plan_file(space.write("s.yaml",
                        "materials: {m: {shader: Unlit/Color, state: {pass: 4, Cull: Off}}}\n"
                        "objects: [{mesh: quad, material: m}]"),
            {}, warnings);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(to_string(warnings[0]), HasSubstr("s.yaml:1:38: warning: 'm' has no colour pass 4"));
}

TEST(BasedScene, MistakesAreNamedAtTheirLine) {
  const Workspace space;
  space.write("plain.yaml", "materials: {glass: {shader: Unlit/Color}}");
  const auto edit = [](const std::string& keys) {
    return "base: plain.yaml\nedits: [{" + keys + "}]";
  };
  const auto state = [&](const std::string& keys) {
    return edit("material: glass, state: {" + keys + "}");
  };
  const std::pair<std::string, const char*> cases[] = {
      {state("ZTest: Les"), "did you mean 'Less'"},
      {state("ZTest: Less Cull Off"), "after its arguments"},
      {state("Blend: One"), "blend factor"},
      {state("BlendOp: Min"), "no effect without Blend"},
      {state("BlendOp: Add"), "no effect without Blend"},
      {state("Cull: '[_Cull]'"), "cannot name the property"},
      {state("Stencil: {Ref: 300}"), "0 to 255"},
      {state("Offset: 1"), "unknown key 'Offset'"},
      {edit("material: glas"), "did you mean 'glass'"},
      {edit("index: 1"), "from 0 to 0"},
      {edit("queue: 3000"), "needs a 'material'"},
      {edit("material: glass, properties: {_Colour: 1}"), "did you mean '_Color'"},
      {edit("properties: {_Nothing: 1}"), "no property '_Nothing'"},
      {"base: plain.yaml\nobjects: []", "unknown key 'objects'"},
      {"base: plain.yaml\ncamera: {forward: [0, 0, 0]}", "not zero"},
      {"base: plain.yaml\ncamera: {forward: [0, 0, 1], look_at: [1, 1, 1]}", "only one of"},
      {"\nbase: missing.obj", "cannot read"},
      {"\nbase: based.yaml", "round in a circle"}};
  for (const auto& [text, cause] : cases) {
    const auto file = space.write("based.yaml", text);
    EXPECT_THAT(to_string(error_from([&] { load(file); })),
                testing::AllOf(HasSubstr("based.yaml:2:"), HasSubstr(cause)))
        << text;
  }
}

TEST(BasedScene, EveryStateAndCameraReadsBackInEveryBit) {
  const Workspace space;
  const auto input = space.write("plain.yaml", "materials: {m: {shader: Unlit/Color}}");
  std::mt19937 random(1);
  const auto any = [&]<typename T>(T last) {
    return static_cast<T>(random() % (static_cast<unsigned>(last) + 1));
  };
  const auto face = [&] {
    return StencilFace{any(Compare::Always), any(StencilOp::DecrWrap), any(StencilOp::DecrWrap),
                       any(StencilOp::DecrWrap)};
  };
  const auto equation = [&] {
    return BlendEquation{any(BlendFactor::OneMinusSrcAlpha), any(BlendFactor::OneMinusSrcAlpha),
                         any(BlendOp::Max)};
  };
  const auto real = [&] { return std::uniform_real_distribution<float>(0.1F, 9)(random); };
  for (int i = 0; i < 60; ++i) {
    const BlendEquation op_alone{.op = static_cast<BlendOp>(i / 3)};
    constexpr std::uint8_t kByte = 255;
    const StateOverride state{
        any(Cull::Back),
        any(Compare::Always),
        any(true),
        i % 3 == 0 ? BlendState{op_alone, op_alone} : BlendState{equation(), equation()},
        StencilState{any(kByte), any(kByte), any(kByte), face(), face()},
        any(kMaskRgba)};
    Scene scene = load(input);
    scene.time = real();
    scene.camera = {false,
                    {real(), real(), real()},
                    glm::normalize(glm::vec3(real(), real(), real())),
                    glm::normalize(glm::vec3(real(), real(), real())),
                    real(),
                    i % 2 == 0 ? std::optional(real()) : std::nullopt,
                    real(),
                    10 + real(),
                    any(OpaqueSort::None),
                    any(TransparentSort::Orthographic)};
    const std::string text =
        edited_scene_file(input, {}, scene, {{0, {.states = {{i, state}}}}}, space.path());
    const Scene again = load(space.write("again.yaml", text));
    StateOverride read = again.materials.at(0).states.at(i);
    read.where = {};
    EXPECT_EQ(read, state) << text;
    EXPECT_EQ(again.camera, scene.camera) << text;
    EXPECT_EQ(again.time, scene.time) << text;
  }
}

TEST(MaterialProperties, AreListedAsAnInspectorShowsThem) {
  Scene scene = load(kSource / "fuzz/seeds/Assets/glass.mat");
  const std::vector<MaterialProperty> listed = material_properties(scene.materials[0]);
  std::vector<PropertyKind> kinds;
  for (const MaterialProperty& property : listed) kinds.push_back(property.kind);
  using enum PropertyKind;
  ASSERT_THAT(kinds, ElementsAre(Color, Texture, Texture, Number, Toggle, Choice, Choice));
  EXPECT_EQ(std::tuple(listed[0].label, listed[0].hdr), std::tuple("Tint", true));
  EXPECT_EQ(listed[1].value, glm::vec4(2, 3, 0.5F, 0));
  EXPECT_TRUE(listed[1].texture && !listed[2].texture);
  EXPECT_EQ(std::tuple(listed[3].value.x, listed[3].default_value.x, listed[3].range),
            std::tuple(0.25F, 0.5F, glm::vec2(0, 1)));
  EXPECT_EQ(listed[5].choices.at(1).name, "High");
  EXPECT_EQ(std::tuple(listed[6].choices.at(2).name, listed[6].choices.at(2).value),
            std::tuple("Back", 2));

  Diagnostics ignored;
  for (const bool drawers : {false, true}) {
    scene.materials[0].drawers_set_keywords = drawers;
    ASSERT_TRUE(scene.materials[0].keywords.contains("FOG_ON"));
    EXPECT_FALSE(edited(scene.materials[0], {.values = {{"_Fog", {0}}}}, ignored)
                     .keywords.contains("FOG_ON"));
  }
}

TEST(FramePlanner, CompilesOnceForEachColourSpace) {
  Scene scene = load(kSource / "data/shaders/UnlitColor.shader");
  scene.objects.resize(1);
  FramePlanner planner;
  Diagnostics ignored;
  const auto program = [&] { return planner.plan(scene, ignored).draws().at(0)->program; };
  const auto first = program();
  scene.time = 2;
  EXPECT_EQ(program(), first);
  scene.linear = true;
  EXPECT_NE(program(), first);
}

TEST(FileLog, HoldsIncludesAndFilesThatWereMissing) {
  const Workspace space;
  const auto shader = space.write("a.shader", image_shader("#include \"paint.cginc\""));
  Diagnostics ignored;
  const auto plan = [&](FileLog& log) {
    const FileLog::Recording recording(log);
    return error_from([&] { plan_file(shader, {}, ignored); }).message;
  };
  FileLog failed;
  EXPECT_THAT(plan(failed), HasSubstr("paint.cginc"));
  EXPECT_FALSE(failed.stale());
  const std::string code = "float4 frag(v2f_img i) : SV_Target { return 1; }";
  space.write("paint.cginc", code);
  EXPECT_TRUE(failed.stale());

  FileLog good;
  EXPECT_EQ(plan(good), "no error");
  const auto other = space.write("other.yaml", "");
  load(other);
  EXPECT_FALSE(good.files().contains(other));
  EXPECT_FALSE(good.stale());
  space.write("paint.cginc", code + "\n");
  EXPECT_TRUE(good.stale());
}

}  // namespace
}  // namespace impasto::test
