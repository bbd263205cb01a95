// Where each draw is on the screen.
#include "impasto/explain.h"
#include "property.h"

namespace impasto::test {
namespace {

TEST(Locate, ADrawIsWhereItRasterizesAlone) {
  EXPECT_TRUE(holds_for_all({.scenes = 15}, [](const FlatScene& scene) {
    const Frame frame = to_frame(scene);
    const Capture drawn = renderer().render(frame, {.count = Counting::Basic});
    const auto places = locate_draws(renderer(), frame, drawn);
    const std::vector<const Draw*> draws = frame.draws();
    for (std::size_t i = 0; i < draws.size(); ++i) {
      const Frame alone{frame.targets, {*draws[i]}};
      std::vector<std::uint32_t> counts =
          renderer().render(alone, {.count = Counting::Basic}).counts[Counter::Rasterized];
      std::vector<std::uint32_t> found(counts.size());
      for (std::uint32_t& count : counts) count = std::min(count, 1U);
      for (const PixelRun& run : places.at(i))
        std::fill_n(found.begin() + run.first, run.length, 1);
      if (found != counts) return testing::AssertionFailure() << "draw " << i << " is elsewhere";
    }
    return testing::AssertionSuccess();
  }));
}

}  // namespace
}  // namespace impasto::test
