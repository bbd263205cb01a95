// What `bench` stands on: native counting, shapes, and the disk cache.
#include "impasto/timing.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <fstream>

#include "cache.h"
#include "files.h"
#include "property.h"
#include "reference.h"
#include "workspace.h"

namespace impasto::test {
namespace {

namespace fs = std::filesystem;

// Every pass whose tests can run before its shader.
void countable_state(Dice& dice, FlatDraw& draw) {
  any_state(dice, draw);
  if (draw.shading == Shading::Plain) return;
  draw.shading = Shading::Discards;
  draw.state.depth_write = false;
  draw.state.stencil.write_mask = 0;
}

TEST(NativeCounts, EqualTheReferenceAtEachPixel) {
  if (!on_llvmpipe()) GTEST_SKIP() << "other drivers may cover other pixels";
  EXPECT_TRUE(holds_for_all({countable_state, ColorFormat::Rgba8, 10}, [](const FlatScene& scene) {
    const Capture native = renderer().render(
        to_frame(scene), {.backend = Backend::Native, .native_pixel_counts = true});
    const Capture expected =
        render_reference(scene, {.arithmetic = renderer().native_arithmetic()});
    for (const Counter counter : {Counter::Rasterized, Counter::Shaded, Counter::Passed}) {
      if (native.counts[counter] != expected.counts[counter])
        return testing::AssertionFailure() << name_of(counter);
    }
    return same_pixels(native, expected);
  }));
}

TEST(Benchmark, CountsLinesAndPointsAsSuch) {
  Frame frame = to_frame({.draws = {{{cover({1, 0, 0, 1})}}, {{cover({1, 0, 0, 1})}}}});
  std::get<Draw>(frame.steps[1]).mesh =
      std::make_shared<Mesh>(Mesh{.indices = {0, 1, 1, 2}, .topology = Topology::Lines});
  std::get<Draw>(frame.steps[2]).mesh =
      std::make_shared<Mesh>(Mesh{.indices = {0, 1, 2}, .topology = Topology::Points});
  const Load load = load_of(frame, {});
  EXPECT_EQ(load.triangles, 0U);
  EXPECT_EQ(load.lines, 2U);
  EXPECT_EQ(load.points, 3U);
}

class Cache : public testing::Test {
 protected:
  std::vector<fs::path> entries(const char* kind) const {
    return {fs::directory_iterator(folder / kind), {}};
  }
  int red() const {
    return space
        .draw(kSmallScene +
              "materials: {m: {shader: s.shader}}\n"
              "objects: [{mesh: quad, material: m}]")
        .at(5, 5)[0];
  }
  void write_shader(const std::string& level) const {
    space.write("level.cginc", "#define LEVEL " + level + "\n");
    space.write("s.shader",
                image_shader("#include \"level.cginc\"\n"
                             "float4 frag(v2f_img i) : SV_Target { return LEVEL / 255.0; }"));
  }

  Workspace space;
  const fs::path folder = space.path() / "cache";
  const OwnCache cache{folder};
};

TEST_F(Cache, GivesBackOnlyAWholeEntryOfTheSameKey) {
  ASSERT_TRUE(write_cache("kind", "key", std::string("a\0\nb", 4)));
  EXPECT_EQ(read_cache("kind", "key"), std::string("a\0\nb", 4));
  EXPECT_EQ(read_cache("kind", "ke"), std::nullopt);
  const fs::path file = entries("kind").at(0);
  for (auto size = file_size(file); size-- > 0;) {
    resize_file(file, size);
    EXPECT_EQ(read_cache("kind", "key"), std::nullopt) << size;
  }
}

TEST_F(Cache, TrimmingRemovesOnlyItsOwnEntries) {
  constexpr std::size_t kMany = 2001;
  ASSERT_TRUE(write_cache("kind", "first", "value"));
  const std::string entry = read_bytes(entries("kind").at(0));
  // Some are named as entries are, and hold a copy of one.
  std::vector<fs::path> users = {space.write("cache/kind/download.0a1b2c3d.part", "mine")};
  for (std::size_t i = 0; i < kMany; ++i) {
    users.push_back(space.write(fmt::format("cache/kind/{}.shader", i), "mine"));
    if (i < 5)
      users.push_back(space.write(fmt::format("cache/kind/{:032x}", i), i > 1 ? entry : "mine"));
  }
  const fs::path abandoned = space.write("cache/kind/0a1b2c3d.impasto-part", "");
  const auto long_ago = last_write_time(abandoned) - std::chrono::hours(24);
  for (const fs::path& file : entries("kind")) last_write_time(file, long_ago);
  for (std::size_t i = 0; i < kMany; ++i) {
    ASSERT_TRUE(write_cache("other", std::to_string(i), "value"));
    rename(entries("other").at(0), folder / "kind" / entries("other").at(0).filename());
  }
  ASSERT_TRUE(write_cache("kind", "last", "value"));
  EXPECT_TRUE(std::ranges::all_of(users, [](const fs::path& file) { return exists(file); }));
  EXPECT_EQ(entries("kind").size(), users.size() + 1001);
  EXPECT_EQ(read_cache("kind", "first"), std::nullopt);
  EXPECT_EQ(read_cache("kind", "last"), "value");
}

TEST_F(Cache, ATranslationIsKeptUntilAnIncludeChanges) {
  write_shader("10");
  EXPECT_EQ(red(), 10);
  const fs::path entry = entries("shaders").at(0);
  const auto long_ago = last_write_time(entry) - std::chrono::hours(24);
  last_write_time(entry, long_ago);
  EXPECT_EQ(red(), 10);
  EXPECT_EQ(last_write_time(entry), long_ago);
  write_shader("20");
  EXPECT_EQ(red(), 20);
}

TEST_F(Cache, DamageChangesNoResult) {
  write_shader("10");
  EXPECT_EQ(red(), 10);
  for (const fs::path& entry : entries("shaders"))
    std::fstream(entry, std::ios::in | std::ios::out).seekp(-400, std::ios::end) << "damaged";
  EXPECT_EQ(red(), 10);
  remove_all(folder);
  space.write("cache", "a file, so nothing can be written below it");
  EXPECT_EQ(red(), 10);
  EXPECT_THAT(error_from([] { Renderer().save_shapes({}); }).message,
              testing::HasSubstr("cannot save"));
}

TEST_F(Cache, TheFastestShapesAreKeptForTheDevice) {
  const Frame frame = space.plan(kSmallScene +
                                 "materials: {m: {shader: Unlit/Color}}\n"
                                 "objects: [{mesh: sphere, material: m}]");
  const auto trials = try_shapes(renderer(), frame, MergePath::Tiled, {.frames = 1});
  ASSERT_GE(trials.size(), 8U);
  EXPECT_TRUE(std::ranges::is_sorted(trials, {}, &impasto::Trial::frame_ms));
  const Shapes unusual{2, 16, 16, 4, 4};
  Renderer().save_shapes(unusual);
  EXPECT_EQ(Renderer().shapes(), unusual);
}

}  // namespace
}  // namespace impasto::test
