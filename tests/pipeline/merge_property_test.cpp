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

TEST(MergeProperty, RejectionByDepthAndMixedRunsChangeNoBit) {
  int mixed = 0;
  for (const Shapes& shapes : {pipeline::default_shapes(true), kOneQuad}) {
    const Property holds = [&](const FlatScene& scene) {
      const Capture expected = render_reference(scene);
      for (const MergePath merge : {MergePath::Auto, MergePath::Tiled}) {
        for (const std::uint32_t binned : {0, 4}) {
          const Capture capture = renderer().render(
              to_frame(scene),
              {.merge = merge, .capacities = {.binned_triangles = binned}, .shapes = shapes});
          mixed += static_cast<int>(
              std::ranges::count(capture.draws, MergeMethod::InPlace, &DrawResult::merge));
          if (auto same = same_pixels(capture, expected); !same) return same;
        }
      }
      return testing::AssertionSuccess();
    };
    EXPECT_TRUE(holds_for_all({nearest_wins, ColorFormat::Rgba8, 60}, holds));
    EXPECT_TRUE(holds_for_all({opaque_state, ColorFormat::Rgba8, 60}, holds));
  }
  EXPECT_GT(mixed, 200);
}

// A job of this size gets the state that its draws share compiled into its kernels.
TEST(MergeProperty, CompiledStateChangesNoBit) {
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    Dice dice(seed);
    FlatScene scene{{.width = 512, .height = 512}, random_clear(dice), std::vector<FlatDraw>(3)};
    plain_blended_state(dice, scene.draws[0]);
    for (FlatDraw& draw : scene.draws) {
      draw.state = scene.draws[0].state;
      draw.state.stencil = {.ref = static_cast<std::uint8_t>(dice.below(3)),
                            .front = {Compare::GEqual, {}, {}, dice.up_to(StencilOp::DecrWrap)}};
      for (int i = 0; i < 6; ++i) draw.triangles.push_back(random_triangle(dice, scene.target));
    }
    const std::unique_ptr<Job> job = renderer().load(to_frame(scene));
    job->run();
    EXPECT_TRUE(same_pixels(job->capture(), render_reference(scene))) << seed;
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
