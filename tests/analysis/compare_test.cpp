#include <algorithm>

#include "checks.h"
#include "impasto/report.h"
#include "reference.h"

namespace impasto::test {
namespace {

TEST(Compare, AllowsATenthOfAPercentOfPixels) {
  struct Case {
    const char* name;
    int pixels;
    std::function<void(Capture&, std::size_t)> change;
    bool matches;
  };
  // Depth rises by 2^23 / 100 steps a pixel, of which 1/128 is 655.
  FlatScene scene{{.width = 100, .height = 100}, {}, {{{cover({0.2F, 0.2F, 0.2F, 1})}}}};
  scene.draws[0].triangles[0].corners[0].z = scene.draws[0].triangles[0].corners[1].z = -1;
  scene.draws[0].triangles[0].corners[2].z = 1;
  const Case cases[] = {
      {"three steps of colour", 500, [](Capture& c, std::size_t i) { c.color[i * 4] += 3; }, true},
      {"four steps of alpha on ten", 10, [](Capture& c, std::size_t i) { c.color[i * 4 + 3] -= 4; },
       true},
      {"four steps of alpha on eleven", 11,
       [](Capture& c, std::size_t i) { c.color[i * 4 + 3] -= 4; }, false},
      {"stencil", 11, [](Capture& c, std::size_t i) { ++c.stencil[i]; }, false},
      {"depth that the slope explains", 500, [](Capture& c, std::size_t i) { c.depth[i] += 650; },
       true},
      {"more depth than that", 11, [](Capture& c, std::size_t i) { c.depth[i] += 665; }, false},
  };
  const Frame frame = to_frame(scene);
  const Capture native = render_reference(scene);
  EXPECT_TRUE(compare(frame, native, native, true).match);
  for (const Case& c : cases) {
    Capture changed = native;
    for (int i = 0; i < c.pixels; ++i) c.change(changed, i);
    EXPECT_EQ(compare(frame, changed, native).match, c.matches) << c.name;
    EXPECT_FALSE(compare(frame, changed, native, true).match) << c.name;
  }
}

TEST(Heatmap, GrowsLighterWithEveryLayerAndHasALegend) {
  Capture capture = render_reference({{.width = 40, .height = 1}});
  for (std::uint32_t x = 0; x < 40; ++x) capture.counts[Counter::Shaded][x] = x;
  const Picture picture = heatmap(capture, Counter::Shaded);
  const auto light = [&](int x) {
    return glm::dot(glm::vec3(picture.at(x, 0)), {0.2126F, 0.7152F, 0.0722F});
  };
  EXPECT_EQ(light(0), 0);
  for (int x = 1; x < 40; ++x) EXPECT_GT(light(x), light(x - 1)) << x;
  for (const int x : {1, 2, 39})
    EXPECT_GT(std::ranges::count(picture.pixels, picture.at(x, 0)), 100) << "no swatch for " << x;
}

}  // namespace
}  // namespace impasto::test
