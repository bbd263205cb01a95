// Runs that go on through a change of texture, and that doing so changes no bit.
#include <set>

#include "checks.h"
#include "hooks.h"
#include "random_scene.h"
#include "runs.h"

namespace impasto::test {
namespace {

using namespace pipeline;

TextureBinding noise(Dice& dice, int width, int height, const Sampler& sampler) {
  Texture texture{.width = width, .height = height};
  for (int i = 0; i < 4 * width * height; ++i) texture.bytes.push_back(dice.below(256));
  return {std::make_shared<Texture>(std::move(texture)), sampler};
}

// Forty blended triangles that go round twenty textures of many sizes, one of a single texel.
Frame cycling(const Sampler& sampler, bool powers_of_two) {
  static const auto kProgram = compile_glsl("cycling", R"(#version 450
    in vec4 position;
    out vec2 at;
    void main() { gl_Position = vec4(position.xy, 0, 1); at = position.zw; })",
                                            R"(#version 450
    uniform sampler2D picture;
    in vec2 at;
    out vec4 color;
    void main() { color = texture(picture, at); })");
  Dice dice(1);
  std::vector<TextureBinding> textures{noise(dice, 1, 1, sampler)};
  const auto side = [&] { return powers_of_two ? 2 << dice.below(6) : 3 + 2 * dice.below(20); };
  while (textures.size() < 20) {
    const int width = side();
    textures.push_back(noise(dice, width, side(), sampler));
  }
  Frame frame{{{.width = 96, .height = 64}}, {Clear{}}};
  for (std::size_t i = 0; i < 40; ++i) {
    Mesh mesh{.indices = {0, 1, 2}};
    const float reach = dice.among({0.1F, 1.0F, 8.0F});
    for (int corner = 0; corner < 3; ++corner) {
      mesh[Attribute::Position].push_back({dice.between(-1, 1), dice.between(-1, 1),
                                           dice.between(-reach, reach),
                                           dice.between(-reach, reach)});
    }
    Draw draw;
    draw.program = kProgram;
    draw.mesh = std::make_shared<Mesh>(std::move(mesh));
    draw.state = {.cull = Cull::Off, .depth_write = false};
    draw.state.blend.color =
        draw.state.blend.alpha = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha};
    draw.bindings.textures["picture"] = textures[i % textures.size()];
    frame.steps.emplace_back(draw);
  }
  return frame;
}

TEST(TextureAccess, ARunOutlastsItsTextures) {
  const Frame frame = cycling({}, true);
  const auto runs = [&](const Tuning& tuning) {
    return plan_runs(frame, {}, {}, tuning).runs.size();
  };
  Tuning software(default_shapes(true), true);
  EXPECT_EQ(runs(software), 40U);
  software.footprint_rows = 1U << 20;
  EXPECT_EQ(runs(software), 1U);
  EXPECT_EQ(runs(default_shapes(false)), 3U);  // Sixteen units at a time.
}

TEST(TextureAccess, FootprintsStayWithinTheirRoom) {
  Tuning tuning(default_shapes(true), true);
  tuning.footprint_rows = 6000;
  const RunPlan plan = plan_runs(cycling({}, true), {}, {}, tuning);
  ASSERT_FALSE(plan.footprints.empty());
  EXPECT_LT(plan.footprints.size(), 20U);
  EXPECT_LE(plan.footprints.back().first_row + plan.footprints.back().rows(), 6000U);
}

// With a program for each draw, every texture is simply bound.
Capture drawn_apart(Frame frame) {
  for (Step& step : frame.steps) {
    if (auto* draw = std::get_if<Draw>(&step))
      draw->program = std::make_shared<Program>(*draw->program);
  }
  return renderer().render(frame, {.shapes = quick_shapes()});
}

TEST(TextureAccess, ChangesNoBit) {
  for (const auto& [sampler, powers_of_two] :
       {std::pair{Sampler{.filter = Filter::Trilinear}, false},
        {{.wrap_u = Wrap::Clamp}, true},
        {{.wrap_v = Wrap::Clamp, .filter = Filter::Point, .mipmaps = false}, false}}) {
    const Frame frame = cycling(sampler, powers_of_two);
    const Capture expected = drawn_apart(frame);
    EXPECT_GT(std::set(expected.color.begin(), expected.color.end()).size(), 100U);
    EXPECT_TRUE(same_pixels(renderer().render(frame, {.shapes = default_shapes(true)}), expected));
    if (powers_of_two) {
      EXPECT_TRUE(
          same_pixels(renderer().render(frame, {.shapes = default_shapes(false)}), expected));
    }
  }
}

TEST(TextureAccess, ADriverThatFiltersOtherwiseKeepsItsTextures) {
  const Frame frame = cycling({}, true);
  Renderer other({.self_test = false, .compile_threads = 1});
  const EditedKernels edited(
      [](std::string& text) { replace_first(text, "+ 0x00800080u >> 8", ">> 8"); });
  EXPECT_TRUE(
      same_pixels(other.render(frame, {.shapes = default_shapes(true)}), drawn_apart(frame)));
}

}  // namespace
}  // namespace impasto::test
