#include "polygon.h"

namespace impasto {

double area_of(const Polygon& polygon) {
  double twice = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i)
    twice += cross(polygon[i], polygon[(i + 1) % polygon.size()]);
  return twice / 2;
}

std::optional<glm::dvec2> meeting_within(const glm::dvec2& a, const glm::dvec2& along_a,
                                         const glm::dvec2& b, const glm::dvec2& along_b) {
  constexpr double kRounding = 1e-9;
  const glm::dvec2 place = a + along_a * (cross(b - a, along_b) / cross(along_a, along_b));
  if (!glm::all(glm::lessThanEqual(glm::abs(place - 0.5), glm::dvec2(0.5 + kRounding)))) return {};
  return glm::clamp(place, 0.0, 1.0);
}

Polygon polygon_round(std::span<const Area> parts, int corners) {
  constexpr double kWorthANotch = 0.97;
  const Polygon convex = convex_polygon_round(parts, corners),
                concave = concave_polygon_round(parts, corners);
  Polygon best =
      !concave.empty() && (convex.empty() || area_of(concave) < kWorthANotch * area_of(convex))
          ? concave
          : convex;
  // A corner on a straight edge costs a triangle, and saves nothing.
  constexpr double kStraight = 1e-8;
  for (std::size_t i = best.size(); i-- > 0 && best.size() > 3;) {
    const glm::dvec2 last = best[(i + best.size() - 1) % best.size()],
                     along = best[(i + 1) % best.size()] - last;
    if (std::abs(cross(best[i] - last, along)) <= kStraight * glm::length(along))
      best.erase(best.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return best;
}

}  // namespace impasto
