// A test that fails when a scene's overdraw grows past its budget.
#include <gtest/gtest.h>
#include <impasto/analysis.h>
#include <impasto/plan.h>
#include <impasto/renderer.h>

using namespace impasto;

TEST(Street, StaysWithinItsOverdrawBudget) {
  Diagnostics warnings;
  const Frame frame = plan_frame(load_scene(SCENES "/cheap.yaml", {}, warnings), warnings);
  Renderer renderer;
  const Capture capture = renderer.render(frame, {.count = Counting::Basic});

  ASSERT_TRUE(frame.accounting.complete()) << frame.accounting.left_out.at(0).cause;
  EXPECT_LE(totals_of(frame, capture).overdraw, 3.5)
      << "'" << roll_up(frame, capture, Grouping::Object).at(0).name << "' shades the most";
}
