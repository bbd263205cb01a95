// The commands that a frame becomes, and how they change when a run reports an overflow.
#include <gmock/gmock.h>

#include "flush_pacer.h"
#include "frames.h"
#include "multistage.h"
#include "scheduled_frame.h"

namespace impasto::test {
namespace {

using namespace pipeline;

std::vector<Launch> launches_of(const ScheduledFrame& scheduled, std::string_view name = {}) {
  std::vector<Launch> launches;
  for (const Command& command : scheduled.schedule().commands) {
    const auto* launch = std::get_if<Launch>(&command);
    if (launch != nullptr && (name.empty() || launch->key.kernel->name == name))
      launches.push_back(*launch);
  }
  return launches;
}

// The kernels in the order of their launches, with spaces between.
std::string kernels_of(const ScheduledFrame& scheduled) {
  std::string names;
  for (const Launch& launch : launches_of(scheduled))
    names.append(names.empty() ? "" : " ").append(launch.key.kernel->name);
  return names;
}

// The arguments of every kernel that merges start with their chunk.
std::vector<layout::Chunk> chunks_of(const ScheduledFrame& scheduled, std::string_view name) {
  std::vector<layout::Chunk> chunks;
  for (const Launch& launch : launches_of(scheduled, name))
    std::memcpy(&chunks.emplace_back(), launch.parameters.arguments.data(), sizeof(layout::Chunk));
  return chunks;
}

// The status that a run leaves if the last batch, or the last chunk, could not finish.
std::vector<std::uint32_t> unfinished(const ScheduledFrame& scheduled, bool batch) {
  std::vector<std::uint32_t> status = scheduled.schedule().status;
  const std::vector<OverflowCheck>& checks = scheduled.schedule().overflow_checks;
  const auto last = std::find_if(checks.rbegin(), checks.rend(), [&](const OverflowCheck& check) {
    return check.is_batch == batch;
  });
  status.at(last->status + layout::kStatusUnfinished) = 1;
  return status;
}

TEST(Schedule, EachMethodHasItsChainOfKernels) {
  const RenderOptions atomic{.merge = MergePath::Atomic};
  const struct {
    RenderState state;
    RenderOptions options;
    std::string expected;
  } cases[] = {
      {kOpaque, {}, "bin tile classify shade"},
      {{.color_mask = 0}, {}, "bin tile"},
      {kAlphaBlended, {}, "bin tile"},
      {kOpaque, {.count = Counting::All}, "bin tile flush"},
      {kOpaque, atomic, "nearest nearest depth_test claim_small claim classify shade"},
      {{.color_mask = 0}, atomic, "nearest nearest depth_test"},
      {kAdditive, atomic, "make_spans in_place in_place"},
      {kAlphaBlended, atomic, "make_spans append append resolve"},
      {kAlphaBlended,
       {.merge = MergePath::Atomic, .count = Counting::All},
       "make_spans append append resolve count_quads"},
  };
  for (const auto& c : cases) {
    EXPECT_EQ(kernels_of({frame_of({flat_draw(c.state)}), c.options, {}}),
              "vertex setup clip " + c.expected);
  }
}

TEST(Schedule, AnOpaqueRunInPartsIsShadedOnce) {
  const Frame frame = frame_of({flat_draw(kOpaque, 64)});
  const std::string parts = "far_depths bin tile clear_masks far_depths bin tile clear_masks ";
  RenderOptions options{.capacities = {.binned_triangles = 32}};
  EXPECT_EQ(kernels_of({frame, options, {}}),
            "vertex setup clip nearest " + parts + "depth_test claim_small classify shade");
  options.merge = MergePath::Tiled;
  EXPECT_EQ(kernels_of({frame, options, {}}), "vertex setup clip " + parts + "classify shade");
}

TEST(Schedule, OnlyAnUncountedOpaqueRunLetsLaterTrianglesHideEarlierOnes) {
  const Frame layers = frame_of({flat_draw(kOpaque, 4)});
  EXPECT_EQ(kernels_of({layers, {}, {default_shapes(true), true}}),
            "vertex setup clip occlude bin order_tiles tile shade_blocks");
  EXPECT_EQ(kernels_of({layers, {.count = Counting::Basic}, {}}),
            "vertex setup clip bin tile classify shade");
  EXPECT_EQ(kernels_of({frame_of({flat_draw(kOpaque, 4), flat_draw({.color_mask = 0})}), {}, {}}),
            "vertex setup clip bin tile classify shade");
}

TEST(Schedule, DrawsShareTheirGeometryUntilACopy) {
  Frame frame = frame_of({flat_draw(kAlphaBlended), flat_draw({.color_mask = 0})});
  EXPECT_EQ(kernels_of({frame, {}, {}}), "vertex setup clip bin tile bin tile");
  frame.steps.insert(frame.steps.end() - 1, Copy{});
  EXPECT_EQ(kernels_of({frame, {}, {}}), "vertex setup clip bin tile vertex setup clip bin tile");
}

TEST(Schedule, ChunksCoverEachSlotAtEachPixelOnceAndInOrder) {
  constexpr std::uint32_t kSide = 64, kSlots = 50;
  const Frame frame = frame_of({flat_draw(kAlphaBlended, kSlots)}, kSide);
  for (const std::uint32_t binned : {1, 7, 0}) {
    for (const std::uint32_t band_pixels : {1, 2048, 0}) {
      SCOPED_TRACE(testing::Message() << binned << " slots, " << band_pixels << " pixels");
      std::vector<std::uint32_t> merged(std::size_t{kSide} *
                                        kSide);  // The next slot that each pixel is due.
      const ScheduledFrame scheduled(
          frame, {.capacities = {.binned_triangles = binned, .band_pixels = band_pixels}}, {});
      for (const layout::Chunk& chunk : chunks_of(scheduled, "tile")) {
        EXPECT_LE(chunk.slots, binned != 0 ? binned : kSlots);
        EXPECT_LE((chunk.y1 - chunk.band_y) * chunk.stride, chunk.band_pixels);
        for (std::uint32_t y = chunk.y0; y < chunk.y1; ++y) {
          for (std::uint32_t x = chunk.x0; x < chunk.x1; ++x)
            ASSERT_EQ(std::exchange(merged.at(y * kSide + x), chunk.first_slot + chunk.slots),
                      chunk.first_slot);
        }
      }
      EXPECT_THAT(merged, testing::Each(kSlots));
    }
  }
}

TEST(Schedule, ABatchHoldsNoMoreThanItsCapacity) {
  const ScheduledFrame scheduled(
      frame_of({flat_draw(kAlphaBlended, 6), flat_draw(kAlphaBlended, 4)}),
      {.capacities = {.triangles = 4}}, {});
  std::vector<std::pair<std::uint64_t, std::uint32_t>> batches;
  for (const OverflowCheck& check : scheduled.schedule().overflow_checks) {
    if (check.is_batch) batches.emplace_back(check.first_triangle, check.triangles);
  }
  EXPECT_EQ(batches, (decltype(batches){{0, 4}, {4, 4}, {8, 2}}));
}

TEST(Schedule, AnOverflowSplitsSlotsAndThenTheScreenAndThenIsRefused) {
  ScheduledFrame scheduled(frame_of({flat_draw(kAlphaBlended, 4)}, 4), {}, {});
  const std::vector<std::uint32_t> fitted = scheduled.schedule().status;
  EXPECT_FALSE(scheduled.split_what_overflowed(fitted));

  ASSERT_TRUE(scheduled.split_what_overflowed(unfinished(scheduled, false)));
  EXPECT_THAT(
      chunks_of(scheduled, "tile"),
      testing::AllOf(testing::SizeIs(4), testing::Each(testing::Field(&layout::Chunk::slots, 1))));
  EXPECT_EQ(launches_of(scheduled, "setup").size(), 1U);

  ASSERT_TRUE(scheduled.split_what_overflowed(unfinished(scheduled, false)));
  const std::vector<layout::Chunk> chunks = chunks_of(scheduled, "tile");
  ASSERT_EQ(chunks.size(), 3U + 4U);  // Only the last triangle is cut into quads.
  EXPECT_EQ((chunks.back().x1 - chunks.back().x0) * (chunks.back().y1 - chunks.back().y0), 4U);

  EXPECT_EQ(error_from([&] { scheduled.split_what_overflowed(unfinished(scheduled, false)); }).rule,
            "runaway-loop");
}

TEST(Schedule, AnOverflowingBatchIsSplit) {
  ScheduledFrame scheduled(frame_of({flat_draw(kAlphaBlended, 8)}), {}, {});
  ASSERT_TRUE(scheduled.split_what_overflowed(unfinished(scheduled, true)));
  EXPECT_EQ(launches_of(scheduled, "setup").size(), 4U);
}

TEST(Schedule, PatchesGetTheRoomThatTheirHullStageAskedFor) {
  const auto program = multistage_program(R"(#pragma hull hull
    #pragma domain place
    struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
    Factors factors() { return (Factors)2; }
    [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
    [outputcontrolpoints(3)] [patchconstantfunc("factors")]
    Corner hull(InputPatch<Corner, 3> patch, uint i : SV_OutputControlPointID) { return patch[i]; }
    [domain("tri")]
    Corner place(Factors f, const OutputPatch<Corner, 3> patch) { return patch[1]; })");
  ScheduledFrame scheduled(multistage_frame(program, mesh_of({{}, {}, {}}, Topology::Triangles)),
                           {}, {});
  std::vector<std::uint32_t> status = scheduled.schedule().status;
  EXPECT_FALSE(scheduled.adopt_patch_sizes(status));

  status.at(scheduled.schedule().patch_sizes) = 6U << layout::kTrianglesShift | 7U;
  ASSERT_TRUE(scheduled.adopt_patch_sizes(status));
  EXPECT_THAT(kernels_of(scheduled),
              testing::StartsWith("vertex hull domain connect setup clip bin"));
  EXPECT_EQ(chunks_of(scheduled, "tile").at(0).slots, 6U);
  for (const Launch& launch : launches_of(scheduled)) {
    const std::string_view name = launch.key.kernel->name;
    EXPECT_EQ(launch.measures_patches, name == "vertex" || name == "hull") << name;
  }
}

TEST(FlushPacer, FlushesBeforeTheWorkSinceTheLastFlushWouldPassTheBound) {
  constexpr std::uint32_t kBlocks = 5;
  FlushPacer pacer;
  const auto flushes = [&] {
    std::string marks;
    pacer.restart();
    for (std::uint32_t launch = 0; launch < 2 * kBlocks; ++launch)  // Two share each block.
      marks +=
          pacer.must_flush_before({.status = launch / 2 * layout::kStatusWords, .most_work = 100})
              ? '|'
              : '.';
    return marks;
  };
  EXPECT_EQ(flushes(), "..|.|.|.|.");
  pacer.learn(std::vector<std::uint32_t>(std::size_t{kBlocks} * layout::kStatusWords, 40));
  EXPECT_EQ(flushes(), "....|...|.");
}

}  // namespace
}  // namespace impasto::test
