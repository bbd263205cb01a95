// Which neighbouring draws share a run, and by which method each run merges.
#include "runs.h"

#include <gmock/gmock.h>

#include "frames.h"

namespace impasto::test {
namespace {

using pipeline::Method;
using pipeline::plan_runs;
using testing::ElementsAre;

// How many draws each run has.
std::vector<std::uint32_t> run_lengths(const Frame& frame, const RenderOptions& options = {}) {
  std::vector<std::uint32_t> lengths;
  for (const pipeline::Run& run : plan_runs(frame, options, {}).runs)
    lengths.push_back(run.end_draw - run.first_draw);
  return lengths;
}

TEST(Runs, TheMethodFollowsTheStateAndTheOptions) {
  const RenderOptions tiled{.merge = MergePath::Tiled}, atomic{.merge = MergePath::Atomic};
  const StencilFace counts{.pass = StencilOp::IncrWrap},
      tests_and_counts{Compare::Equal, {}, {}, StencilOp::IncrWrap};
  const auto stencil_only = [](const StencilFace& face) {
    return RenderState{
        .depth_write = false, .stencil = {.front = face, .back = face}, .color_mask = 0};
  };
  constexpr std::size_t kDense = 64;  // A triangle for every 64 pixels.
  const struct {
    const char* name;
    FlatDraw draw;
    RenderOptions options;
    Method expected;
  } cases[] = {
      {"opaque", flat_draw(kOpaque), tiled, Method::Deferred},
      {"opaque, with every counter", flat_draw(kOpaque), {.count = Counting::All}, Method::Ordered},
      {"opaque, with a history",
       flat_draw(kOpaque),
       {.merge = MergePath::Atomic, .watched_pixel = glm::ivec2(0)},
       Method::Ordered},
      {"cut out", flat_draw(kOpaque, 1, Shading::Discards), tiled, Method::Ordered},
      {"writes its own depth", flat_draw(kOpaque, 1, Shading::WritesDepth), tiled, Method::Ordered},
      {"masked channels", flat_draw({.color_mask = kMaskRgb}), tiled, Method::Ordered},
      {"blended", flat_draw(kAlphaBlended), tiled, Method::Ordered},
      {"atomic, opaque", flat_draw(kOpaque), atomic, Method::Nearest},
      {"atomic, depth not ordered", flat_draw({.depth_test = Compare::NotEqual}), atomic,
       Method::Lists},
      {"atomic, additive", flat_draw(kAdditive), atomic, Method::InPlace},
      {"atomic, blended", flat_draw(kAlphaBlended), atomic, Method::Lists},
      {"atomic, counts stencil", flat_draw(stencil_only(counts)), atomic, Method::InPlace},
      {"atomic, tests what it counts", flat_draw(stencil_only(tests_and_counts)), atomic,
       Method::Lists},
      {"atomic, counted",
       flat_draw(kOpaque),
       {.merge = MergePath::Atomic, .count = Counting::Basic},
       Method::Lists},
      {"auto, dense", flat_draw(kOpaque, kDense), {}, Method::Mixed},
      {"auto, one short of dense", flat_draw(kOpaque, kDense - 1), {}, Method::Deferred},
      {"auto, dense and additive", flat_draw(kAdditive, kDense), {}, Method::Ordered},
  };
  for (const auto& c : cases) {
    const Frame frame = frame_of({c.draw});
    EXPECT_EQ(plan_runs(frame, c.options, {}).runs.at(0).method, c.expected) << c.name;
  }
}

TEST(Runs, StateIsDataAndDoesNotEndATiledRun) {
  const Frame frame = frame_of(
      {flat_draw(kOpaque), flat_draw({.cull = Cull::Front, .depth_test = Compare::Greater}),
       flat_draw(kAlphaBlended), flat_draw(kAdditive), flat_draw(kOpaque)});
  EXPECT_THAT(run_lengths(frame), ElementsAre(2, 2, 1));
  // Fragments race safely only under one depth test, and only where they commute.
  EXPECT_THAT(run_lengths(frame, {.merge = MergePath::Atomic}), ElementsAre(1, 1, 1, 1, 1));
}

TEST(Runs, EndAtAScissorAClearACopyOrAnotherTarget) {
  const Frame joined = frame_of({flat_draw(kOpaque), flat_draw(kOpaque)});
  EXPECT_THAT(run_lengths(joined), ElementsAre(2));
  for (const Step& between : {Step(Clear{}), Step(Copy{})}) {
    Frame frame = joined;
    frame.steps.insert(frame.steps.end() - 1, between);
    EXPECT_THAT(run_lengths(frame), ElementsAre(1, 1));
  }
  Frame scissored = joined, elsewhere = joined;
  std::get<Draw>(scissored.steps.back()).state.scissor = {0, 0, 8, 8};
  EXPECT_THAT(run_lengths(scissored), ElementsAre(1, 1));
  elsewhere.targets.push_back(elsewhere.targets[0]);
  std::get<Draw>(elsewhere.steps.back()).target = 1;
  EXPECT_THAT(run_lengths(elsewhere), ElementsAre(1, 1));
}

TEST(Runs, AKernelGetsTheFeaturesOfEveryDrawInItsRun) {
  RenderState stencilled = kAlphaBlended;
  stencilled.stencil.front.compare = Compare::Equal;
  const Frame plain = frame_of({flat_draw(kAlphaBlended)});
  const Frame mixed = frame_of({flat_draw(stencilled), flat_draw(kAlphaBlended)});
  EXPECT_FALSE(plan_runs(plain, {}, {}).runs.at(0).features.stencil);
  EXPECT_TRUE(plan_runs(mixed, {}, {}).runs.at(0).features.stencil);
}

}  // namespace
}  // namespace impasto::test
