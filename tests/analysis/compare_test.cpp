#include <algorithm>

#include "checks.h"
#include "impasto/report.h"
#include "random_scene.h"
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
  Capture native = render_reference(scene);
  native.renderer = "llvmpipe";
  EXPECT_TRUE(compare(frame, native, native, true).match);
  for (const Case& c : cases) {
    Capture changed = native;
    for (int i = 0; i < c.pixels; ++i) c.change(changed, i);
    EXPECT_EQ(compare(frame, changed, native).match, c.matches) << c.name;
    EXPECT_FALSE(compare(frame, changed, native, true).match) << c.name;
  }
}

TEST(Compare, AllowsMoreDepthOnlyWhereTheDriversRoundingIsUnknown) {
  const FlatScene scene{.draws = {{{cover({1, 1, 1, 1})}}}};
  const auto matches = [&](const char* driver, std::uint32_t steps) {
    Capture native = render_reference(scene);
    native.renderer = driver;
    Capture changed = native;
    for (std::uint32_t& depth : changed.depth) depth += steps;
    return compare(to_frame(scene), changed, native).match;
  };
  EXPECT_TRUE(matches("llvmpipe (LLVM 15)", 1));
  EXPECT_FALSE(matches("llvmpipe (LLVM 15)", 2));
  EXPECT_TRUE(matches("a GPU", 11));
  EXPECT_FALSE(matches("a GPU", 12));
}

// What a driver with exact arithmetic would store, from vertices that it has snapped or not.
Capture with_exact_depths(Capture capture, const FlatTriangle& triangle, bool snaps) {
  std::array<glm::dvec3, 3> window{};
  for (int i = 0; i < 3; ++i) {
    const glm::dvec4 clip = triangle.corners[i];
    window[i] =
        (glm::dvec3(clip) / clip.w + 1.0) * 0.5 * glm::dvec3(capture.width, capture.height, 1);
    if (snaps) window[i] = {glm::round(glm::dvec2(window[i]) * 256.0) / 256.0, window[i].z};
  }
  const glm::dvec3 normal = glm::cross(window[1] - window[0], window[2] - window[0]);
  for (int y = 0; y < capture.height; ++y) {
    for (int x = 0; x < capture.width; ++x) {
      if (capture.counts[Counter::Passed][capture.index(x, y)] == 0) continue;
      const glm::dvec2 away = glm::dvec2(x + 0.5, capture.height - y - 0.5) - glm::dvec2(window[0]);
      const double depth = window[0].z - glm::dot(glm::dvec2(normal), away) / normal.z;
      capture.depth[capture.index(x, y)] = std::lrint(depth * 16777215);
    }
  }
  return capture;
}

TEST(Compare, AcceptsADriverWhoseDepthIsExact) {
  int beyond_one_step = 0;
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    FlatTriangle triangle;
    const float tilt = dice.among({1e-5F, 1e-3F, 0.2F});
    const float z = dice.between(-0.7F, 0.7F);
    for (glm::vec4& corner : triangle.corners) {
      corner =
          glm::vec4{dice.between(-1, 1), dice.between(-1, 1), z + dice.between(-tilt, tilt), 1} *
          dice.between(0.5F, 50);
    }
    const FlatScene scene{{.width = 90, .height = 60}, {}, {{{triangle}}}};
    const Capture own = render_reference(scene);
    for (const bool snaps : {false, true}) {
      Capture exact = with_exact_depths(own, triangle, snaps);
      exact.renderer = "a GPU";
      EXPECT_EQ(compare(to_frame(scene), own, exact).depth.differing, 0U) << scene;
      exact.renderer = "llvmpipe";
      beyond_one_step += compare(to_frame(scene), own, exact).depth.differing > 0 ? 1 : 0;
    }
  }
  EXPECT_GT(beyond_one_step, 0) << "these scenes do not need the wider tolerance";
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
