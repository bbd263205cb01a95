// The compute backend against the driver's own rasterizer.
#include "checks.h"
#include "impasto/analysis.h"
#include "property.h"

namespace impasto::test {
namespace {

testing::AssertionResult matches_native_exactly(const FlatScene& scene) {
  const Frame frame = to_frame(scene);
  const Capture native =
      renderer().render(frame, {.backend = Backend::Native, .count = Counting::Basic});
  const Capture compute = renderer().render(
      frame, {.count = Counting::Basic, .arithmetic = renderer().native_arithmetic()});
  testing::AssertionResult result = same_pixels(compute, native);
  for (std::size_t i = 0; result && i < native.draws.size(); ++i) {
    const std::uint64_t passed = compute.draws[i].counts[Counter::SamplesPassed];
    const std::uint64_t samples = native.draws[i].counts[Counter::SamplesPassed];
    if (passed != samples) {
      return testing::AssertionFailure()
             << "draw " << i << " passed " << passed << ", and GL_SAMPLES_PASSED is " << samples;
    }
  }
  return result;
}

class NativeExact : public testing::Test {
  void SetUp() override {
    if (!on_llvmpipe()) GTEST_SKIP() << "only llvmpipe is matched in every bit";
  }
};

TEST_F(NativeExact, OpaqueTriangles) {
  EXPECT_TRUE(holds_for_all({opaque_state}, matches_native_exactly));
}
TEST_F(NativeExact, AnyState) { EXPECT_TRUE(holds_for_all({any_state}, matches_native_exactly)); }

// With MSAA, Mesa 22's llvmpipe moves a scissor by half a pixel, and so draws outside it.
TEST_F(NativeExact, FourSamples) {
  const Property without_scissors = [](FlatScene scene) {
    for (FlatDraw& draw : scene.draws) draw.state.scissor.reset();
    return matches_native_exactly(scene);
  };
  EXPECT_TRUE(holds_for_all({opaque_state, ColorFormat::Rgba8, 25, 4}, without_scissors));
  EXPECT_TRUE(
      holds_for_all({masking(plain_blended_state), ColorFormat::Rgba8, 10, 4}, without_scissors));
}

// docs/pipeline.md justifies these tolerances. The scene keeps clear of what may differ between
// drivers for other reasons: its layers cover the whole target, at one depth.
void expect_near_native(ColorFormat format, const Styler& style, int layers, double steps) {
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    Dice dice(seed);
    const auto premultiplied = [&] {
      return glm::vec4{dice.between(0.1F, 0.9F), dice.between(0.1F, 0.9F), dice.between(0.1F, 0.9F),
                       1} *
             dice.between(0.5F, 1);
    };
    FlatScene scene{
        {.width = 4, .height = 4, .format = format}, {}, {{{cover(premultiplied(), 0.5F)}}}};
    for (int i = 0; i < layers; ++i)
      style(dice, scene.draws.emplace_back(FlatDraw{{cover(premultiplied())}}));
    const Frame frame = to_frame(scene);
    const Capture compute =
        renderer().render(frame, {.arithmetic = renderer().native_arithmetic()});
    const Comparison found =
        compare(frame, compute, renderer().render(frame, {.backend = Backend::Native}));
    ASSERT_LE(found.color.max, steps) << scene;
    ASSERT_EQ(found.depth.differing, 0U) << scene;
    ASSERT_EQ(found.stencil.max, 0) << scene;
  }
}

void blend_and_stencil(Dice& dice, FlatDraw& draw) {
  FlatDraw random;
  any_state(dice, random);
  draw.state.blend = random.state.blend;
  draw.state.stencil = random.state.stencil;
  draw.state.color_mask = random.state.color_mask;
}

void over(Dice& /*dice*/, FlatDraw& draw) {
  draw.state.blend.color =
      draw.state.blend.alpha = {BlendFactor::One, BlendFactor::OneMinusSrcAlpha};
}

TEST(NativeNear, Rgba8) { expect_near_native(ColorFormat::Rgba8, blend_and_stencil, 1, 3); }
TEST(NativeNear, Srgb) { expect_near_native(ColorFormat::Srgb8, over, 2, 3); }
TEST(NativeNear, HalfFloat) { expect_near_native(ColorFormat::Rgba16F, blend_and_stencil, 1, 1); }

void add(Dice& /*dice*/, FlatDraw& draw) {
  draw.state.blend.color = draw.state.blend.alpha = {BlendFactor::One, BlendFactor::One};
  draw.state.depth_write = false;
}

// A driver that truncates loses up to a step at each blend, and never gains one.
TEST(NativeNear, HalfFloatUnderManyLayers) { expect_near_native(ColorFormat::Rgba16F, add, 40, 1); }

TEST(NativeNear, AdvancedBlending) {
  if (!renderer().device().advanced_blending)
    GTEST_SKIP() << "the driver has no coherent advanced blending";
  expect_near_native(ColorFormat::Rgba8, advanced_state, 1, 1);
}

}  // namespace
}  // namespace impasto::test
