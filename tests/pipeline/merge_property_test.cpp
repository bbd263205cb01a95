// Tiled = atomic = reference in every bit and count, on any device.
#include <algorithm>

#include "budget.h"
#include "checks.h"
#include "impasto/explain.h"
#include "property.h"
#include "reference.h"

namespace impasto::test {
namespace {

Property equals_reference(const RenderOptions& options = {}) {
  return [options](const FlatScene& scene) { return matches_reference(scene, options); };
}

TEST(MergeProperty, AnyState) {
  EXPECT_TRUE(holds_for_all({any_state, ColorFormat::Rgba8, 300}, equals_reference()));
}

TEST(MergeProperty, OpaqueRuns) {
  EXPECT_TRUE(holds_for_all({opaque_state, ColorFormat::Rgba8, 200}, equals_reference()));
}

TEST(MergeProperty, OrderFreeRuns) {
  EXPECT_TRUE(holds_for_all({order_free_state, ColorFormat::Rgba8, 200}, equals_reference()));
}

TEST(MergeProperty, BasicCounters) {
  EXPECT_TRUE(holds_for_all({mixed_state}, equals_reference({.count = Counting::Basic})));
}

TEST(MergeProperty, PixelHistory) {
  std::size_t steps = 0;
  EXPECT_TRUE(holds_for_all({any_state, ColorFormat::Rgba8, 60}, [&](const FlatScene& scene) {
    const Capture whole = render_reference(scene);
    const std::vector<std::uint32_t>& counts = whole.counts[Counter::Rasterized];
    const auto busiest = std::ranges::max_element(counts) - counts.begin();
    const glm::ivec2 pixel(busiest % whole.width, busiest / whole.width);
    const std::vector<FragmentRecord> history =
        trace_pixel(renderer(), to_frame(scene), pixel).history;
    steps += history.size();
    return testing::AssertionResult(
        history == render_reference(scene, {.watched_pixel = pixel}).history &&
        (history.empty() || history.back().after == whole.stored_at(busiest)));
  }));
  EXPECT_GT(steps, 200U);
}

TEST(MergeProperty, AdvancedBlending) {
  EXPECT_TRUE(holds_for_all({advanced_state}, equals_reference()));
}

TEST(MergeProperty, SrgbTarget) {
  EXPECT_TRUE(holds_for_all({mixed_state, ColorFormat::Srgb8}, equals_reference()));
}

TEST(MergeProperty, HalfFloatTarget) {
  EXPECT_TRUE(holds_for_all({mixed_state, ColorFormat::Rgba16F}, equals_reference()));
}

TEST(MergeProperty, NearestRounding) {
  EXPECT_TRUE(holds_for_all({plain_blended_state, ColorFormat::Rgba8, 30},
                            equals_reference({.arithmetic = {BlendRounding::Nearest}})));
}

TEST(MergeProperty, TruncatedHalves) {
  EXPECT_TRUE(holds_for_all({plain_blended_state, ColorFormat::Rgba16F, 10},
                            equals_reference({.arithmetic = {.truncates_halves = true}})));
}

TEST(MergeProperty, ShapesChangeNoBit) {
  for (const Shapes& shapes :
       {pipeline::default_shapes(false), pipeline::default_shapes(true), Shapes{}}) {
    EXPECT_TRUE(
        holds_for_all({mixed_state, ColorFormat::Rgba8, 50}, equals_reference({.shapes = shapes})));
  }
}

// Every set of features is a kernel to compile for each number of samples, and those of eight are
// the largest. So the numbers share the states and shapes out, and the disabled test tries them
// all.
const Shapes kOneQuad = pipeline::default_shapes(false);

TEST(MergeProperty, TwoSamples) {
  EXPECT_TRUE(holds_for_all({masking(mixed_state), ColorFormat::Rgba8, 30, 2},
                            equals_reference({.shapes = kOneQuad})));
}

TEST(MergeProperty, FourSamples) {
  EXPECT_TRUE(holds_for_all({mixed_state, ColorFormat::Srgb8, 60, 4},
                            equals_reference({.count = Counting::Basic})));
}

TEST(MergeProperty, EightSamples) {
  EXPECT_TRUE(holds_for_all({[](Dice& dice, FlatDraw& draw) {
                               opaque_state(dice, draw);
                               draw.state.stencil = {};
                               draw.state.color_mask = kMaskRgba;
                             },
                             ColorFormat::Rgba16F, 40, 8},
                            equals_reference({.shapes = kOneQuad})));
}

TEST(MergeProperty, DISABLED_AnyStateAtEachNumberOfSamples) {
  for (const int samples : {2, 4, 8}) {
    EXPECT_TRUE(
        holds_for_all({masking(any_state), ColorFormat::Rgba8, 150, samples}, equals_reference()));
  }
}

TEST(MergePath, AutoLeavesTheAtomicOneForLongTriangles) {
  // Slivers from corner to corner, and as many as would be tiny if they shared the screen.
  FlatScene scene{{.width = 128, .height = 128}, {}, {{}}};
  for (int i = 0; i < 1200; ++i) {
    const float z = static_cast<float>(i * 7 % 100) / 200;
    scene.draws[0].triangles.push_back(
        {{{{-1, -1, z, 1}, {1, 1, z, 1}, {1, 0.9F + z / 10, z, 1}}}, {z, 1, 0, 1}});
  }
  for (const auto& [spans, expected] :
       {std::pair{0U, MergeMethod::InPlace}, {1000U, MergeMethod::Tiled}}) {
    const Capture capture = renderer().render(to_frame(scene), {.capacities = {.spans = spans}});
    EXPECT_EQ(capture.draws[0].merge, expected);
    EXPECT_TRUE(same_pixels(capture, render_reference(scene)));
  }
}

TEST(MergeProperty, CapacitiesChangeNoBit) {
  struct Case {
    const char* name;
    Capacities capacities;
  };
  const Case cases[] = {
      {"three triangles a batch", {.triangles = 3}},
      {"few vertices", {.vertex_vectors = 1}},
      {"few clip pieces", {.clip_pieces = 1}},
      {"two bits a tile", {.binned_triangles = 2}},
      {"few spans", {.spans = 1}},
      {"few fragments", {.fragments = 40}},
      {"one row of tiles a band", {.band_pixels = 1}},
      {"few steps a dispatch", {.dispatch_steps = 1 << 17}},
      {"no memory at all", {.memory_bytes = 1}},
  };
  for (const Case& c : cases) {
    SCOPED_TRACE(c.name);
    EXPECT_TRUE(holds_for_all({mixed_state, ColorFormat::Rgba8, 6},
                              equals_reference({.capacities = c.capacities})));
    if (c.capacities.dispatch_steps != 0) continue;  // That has kernels of its own.
    EXPECT_TRUE(holds_for_all({masking(mixed_state), ColorFormat::Rgba8, 3, 2},
                              equals_reference({.capacities = c.capacities, .shapes = kOneQuad})));
  }
}

}  // namespace
}  // namespace impasto::test
