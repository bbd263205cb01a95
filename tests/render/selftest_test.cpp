// What becomes of a device whose kernels give wrong results.
#include <gmock/gmock.h>

#include <atomic>

#include "hooks.h"
#include "impasto/analysis.h"
#include "reference.h"
#include "workspace.h"

namespace impasto::test {
namespace {

using testing::HasSubstr;

// Verdicts are saved, so each of these tests has a cache of its own.
class BrokenDevice : public testing::Test {
 protected:
  // Both paths set triangles up, and only the tiled path bins them.
  static void break_setup(std::string& text) {
    replace_first(text, "snap(a.xy)", "snap(a.xy) + 200");
  }
  static void break_binning(std::string& text) {
    replace_first(text, "has_tile() && may_touch", "tile.x == 0 && may_touch");
  }

  const FlatScene scene{{.width = 64, .height = 64}, {}, {{{cover({1, 0, 0, 1})}}}};
  const Frame frame = to_frame(scene);
  const Workspace space;
  const OwnCache cache{space.path()};
};

TEST_F(BrokenDevice, FallsBackToShapesThatPass) {
  Renderer device;
  const Shapes own = device.shapes();
  const EditedKernels edited([&](std::string& text) {
    if (text.find("#define BLOCK_WIDTH " + std::to_string(own.block_width)) != std::string::npos)
      break_binning(text);
  });
  const std::unique_ptr<Job> job = device.load(frame, {.merge = MergePath::Tiled});
  job->run();
  const Capture capture = job->capture();
  EXPECT_TRUE(same_pixels(capture, render_reference(scene)));
  EXPECT_NE(device.shapes(), own);
  EXPECT_THAT(capture.fallback, HasSubstr("other shapes"));
  EXPECT_THAT(error_from([&] { device.render(frame, {.shapes = own}); }).message,
              HasSubstr("untested shapes"));
}

TEST_F(BrokenDevice, QuickShapesThatFailGiveWayToItsOwn) {
  Renderer device;
  if (!device.device().software) GTEST_SKIP() << "only a software driver has quick shapes";
  std::atomic<bool> broke = false;
  const EditedKernels edited([&](std::string& text) {
    if (text.find("#define BLOCK_WIDTH 2") == std::string::npos) return;
    break_binning(text);
    broke = true;
  });
  EXPECT_TRUE(
      same_pixels(device.render(frame, {.merge = MergePath::Tiled}), render_reference(scene)));
  EXPECT_TRUE(broke);
}

TEST_F(BrokenDevice, FallsBackToThePathThatPasses) {
  Renderer device;
  const EditedKernels edited(break_binning);
  const Capture capture = device.render(frame);
  EXPECT_TRUE(same_pixels(capture, render_reference(scene)));
  const Diagnostics warnings = run_warnings(frame, capture);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(warnings[0].rule, "device-fallback");
  EXPECT_THAT(warnings[0].message, HasSubstr("(opaque/tiled: in scene 0, "));
  EXPECT_THAT(warnings[0].message, HasSubstr("the atomic path alone"));
  for (const RenderOptions& tiled :
       {RenderOptions{.merge = MergePath::Tiled}, RenderOptions{.watched_pixel = glm::ivec2(1)}})
    EXPECT_THAT(error_from([&] { device.render(frame, tiled); }).message,
                HasSubstr("needs the tiled path"));
}

TEST_F(BrokenDevice, LeavesMixedRunsToTheTiledPath) {
  Renderer device;
  const EditedKernels edited([](std::string& text) {
    replace_first(text, "uvec4 kept = mix(winners, uvec4(0u),",
                  "uvec4 kept = mix(winners, winners,");
  });
  EXPECT_THAT(device.render(frame).fallback,
              testing::ContainsRegex("mixed_sizes/auto.*tiled path alone"));
}

TEST_F(BrokenDevice, IsRefusedByLaterRenderersToo) {
  {
    Renderer device;
    const EditedKernels edited(break_setup);
    EXPECT_THAT(
        error_from([&] { device.render(frame); }).message,
        testing::ContainsRegex("failed its self-test .opaque/tiled: in scene .*no other shape"));
  }
  Renderer later;
  try {
    later.render(frame, {.count = Counting::All});
    ADD_FAILURE() << "it gave figures";
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), ErrorKind::NoDevice);
  }
}

TEST_F(BrokenDevice, AKernelThatTheDriverRejectsIsADifference) {
  Renderer device;
  const EditedKernels edited(
      [](std::string& text) { replace_first(text, "void mark(", "nonsense mark("); });
  EXPECT_THAT(device.render(frame).fallback, HasSubstr("the atomic path alone"));
}

TEST_F(BrokenDevice, ADifferenceOutlivesATestThatIsCutShort) {
  {
    Renderer device({.progress = [](std::string_view, std::size_t done, std::size_t) {
      if (done == 1) throw std::logic_error("cut short");
    }});
    const EditedKernels edited(break_binning);
    EXPECT_THROW(device.self_test(), std::logic_error);
  }
  EXPECT_THAT(error_from([&] { Renderer().render(frame); }).message, HasSubstr("opaque/tiled"));
}

TEST_F(BrokenDevice, ALackOfMemoryIsNoVerdict) {
  Renderer device;
  {
    const Hook<glad_glGetError> full([] { return GLenum{GL_OUT_OF_MEMORY}; });
    EXPECT_EQ(error_from([&] { device.render(frame); }).rule, "limit");
  }
  EXPECT_EQ(device.render(frame).fallback, "");
}

TEST_F(BrokenDevice, ASoundOneIsTestedOnce) {
  for (const bool first : {true, false}) {
    bool tested = false;
    Renderer device({.progress = [&](auto...) { tested = true; }});
    EXPECT_EQ(device.render(frame).fallback, "");
    EXPECT_EQ(tested, first);
  }
}

}  // namespace
}  // namespace impasto::test
