// The compute backend against the driver's own rasterizer.
#include "checks.h"
#include "random_scene.h"

namespace impasto::test {
namespace {

testing::AssertionResult matches_native_exactly(const FlatScene& scene) {
  const Frame frame = to_frame(scene);
  const Capture native = renderer().render(frame, {.backend = Backend::Native, .count = true});
  const Capture compute =
      renderer().render(frame, {.count = true, .rounding = renderer().native_rounding()});
  testing::AssertionResult result = same_pixels(compute, native);
  for (std::size_t i = 0; result && i < native.draws.size(); ++i) {
    const std::uint64_t passed = compute.draws[i].counts[Counter::Passed];
    const std::uint64_t samples = native.draws[i].counts[Counter::Passed];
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

}  // namespace
}  // namespace impasto::test
