// The polygon holds all that it must, and little else.
#include "polygon.h"

#include <gtest/gtest.h>

#include <numbers>

#include "random_scene.h"

namespace impasto::test {
namespace {

bool is_inside(const Polygon& polygon, glm::dvec2 point) {
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::dvec2 a = polygon[i], b = polygon[(i + 1) % polygon.size()];
    if ((a.y > point.y) != (b.y > point.y) &&
        point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
      inside = !inside;
  }
  return inside;
}

// The cells of a grid whose middles are in the shape.
std::vector<Area> cells_where(int side, const std::function<bool(glm::vec2)>& shape) {
  std::vector<Area> cells;
  for (int i = 0; i < side * side; ++i) {
    const glm::vec2 low = glm::vec2(i % side, i / side) / static_cast<float>(side),
                    size(1.0F / static_cast<float>(side));
    if (shape(low + size / 2.0F)) cells.push_back({low, low + size});
  }
  return cells;
}

TEST(Polygon, HoldsEveryPartWithinTheSquare) {
  reference::Dice dice(22);
  for (int trial = 0; trial < 150; ++trial) {
    std::vector<glm::vec3> discs(1 + dice.below(5));
    for (glm::vec3& disc : discs)
      disc = {dice.between(0, 1), dice.between(0, 1), dice.between(0.05F, 0.3F)};
    const std::vector<Area> parts = cells_where(24, [&](glm::vec2 p) {
      return std::ranges::any_of(
          discs, [&](glm::vec3 disc) { return glm::distance(p, glm::vec2(disc)) < disc.z; });
    });
    const int corners = 4 + dice.below(13);
    SCOPED_TRACE(trial);
    const Polygon polygon = polygon_round(parts, corners);
    ASSERT_GE(polygon.size(), 3U);
    ASSERT_LE(std::ssize(polygon), corners);
    ASSERT_GT(area_of(polygon), 0);
    for (const glm::dvec2 corner : polygon)
      ASSERT_LE(glm::max(std::abs(corner.x - 0.5), std::abs(corner.y - 0.5)), 0.5);
    for (const Area& part : parts) {
      for (const float x : {0.001F, 0.5F, 0.999F}) {
        for (const float y : {0.001F, 0.5F, 0.999F})
          ASSERT_TRUE(is_inside(polygon, part.low + part.size() * glm::vec2(x, y)));
      }
    }
  }
}

// No polygon round a disc is smaller than the regular one.
TEST(Polygon, IsNearTheLeastRoundADisc) {
  constexpr double kRadius = 0.24;
  const std::vector<Area> disc =
      cells_where(400, [](glm::vec2 p) { return glm::distance(p, glm::vec2(0.5F)) < kRadius; });
  for (const int corners : {3, 4, 5, 6, 8, 12}) {
    const double least = corners * kRadius * kRadius * std::tan(std::numbers::pi / corners);
    EXPECT_NEAR(area_of(polygon_round(disc, corners)) / least, 1.01, 0.015) << corners;
  }
}

TEST(Polygon, FollowsAHollow) {
  const std::vector<Area> ell =
      cells_where(8, [](glm::vec2 p) { return p.x < 0.25F || p.y < 0.25F; });
  EXPECT_NEAR(area_of(polygon_round(ell, 6)), 7.0 / 16, 0.01);
  EXPECT_EQ(polygon_round(ell, 64).size(), 6U);
  EXPECT_NEAR(area_of(convex_polygon_round(ell, 6)), 23.0 / 32, 1e-6);
}

TEST(Polygon, NoTriangleInTheSquareHoldsIt) {
  EXPECT_TRUE(polygon_round(std::array{kUnitArea}, 3).empty());
  EXPECT_EQ(area_of(polygon_round(std::array{kUnitArea}, 8)), 1);
}

}  // namespace
}  // namespace impasto::test
