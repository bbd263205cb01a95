// Each side of the least convex polygon touches the hull. So this lists lines that do, at many
// angles, and finds the best round of them by dynamic programming.
#include <algorithm>
#include <numbers>

#include "polygon.h"

namespace impasto {
namespace {

// By Andrew's monotone chain.
Polygon hull_of(std::span<const Area> parts) {
  Polygon points;
  for (const Area& part : parts)
    points.insert(points.end(),
                  {part.low, part.high, {part.low.x, part.high.y}, {part.high.x, part.low.y}});
  std::ranges::sort(points, {}, [](const glm::dvec2& p) { return std::pair(p.x, p.y); });
  Polygon hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t least = hull.size() + 2;
    for (const glm::dvec2& point : points) {
      while (hull.size() >= least &&
             cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

// A line that has the whole hull on its left.
struct Support {
  double angle;
  glm::dvec2 along, touch;
};

// At even angles, which take in the axes, and along the hull's longest edges; by angle.
std::vector<Support> supports_of(const Polygon& hull) {
  constexpr int kEvenAngles = 128;
  constexpr std::size_t kMostEdges = 64;
  constexpr double kTurn = 2 * std::numbers::pi, kSameAngle = 1e-5;
  Polygon edges;
  for (std::size_t i = 0; i < hull.size(); ++i)
    edges.push_back(hull[(i + 1) % hull.size()] - hull[i]);
  std::ranges::stable_sort(edges, std::greater{},
                           [](const glm::dvec2& edge) { return glm::length(edge); });
  edges.resize(std::min(edges.size(), kMostEdges));
  std::vector<double> angles;
  for (int i = 0; i < kEvenAngles; ++i) angles.push_back(kTurn * i / kEvenAngles);
  for (const glm::dvec2& edge : edges) {
    const double angle = std::fmod(std::atan2(edge.y, edge.x) + kTurn, kTurn);
    const auto is_same = [&](double other) {
      return std::abs(std::remainder(angle - other, kTurn)) < kSameAngle;
    };
    if (std::ranges::none_of(angles, is_same)) angles.push_back(angle);
  }
  std::ranges::sort(angles);
  std::vector<Support> supports;
  for (const double angle : angles) {
    const glm::dvec2 along(std::cos(angle), std::sin(angle));
    supports.push_back({angle, along, std::ranges::min(hull, {}, [&](const glm::dvec2& p) {
                          return cross(along, p);
                        })});
  }
  return supports;
}

std::optional<glm::dvec2> corner_between(const Support& a, const Support& b) {
  constexpr double kLeastTurn = 1e-7;
  if (cross(a.along, b.along) < kLeastTurn) return {};
  return meeting_within(a.touch, a.along, b.touch, b.along);
}

}  // namespace

Polygon convex_polygon_round(std::span<const Area> parts, int corners) {
  constexpr double kNever = 1e9, kForACorner = 1e-9;  // So that a corner which gains nothing goes.
  const std::vector<Support> lines = supports_of(hull_of(parts));
  const std::size_t count = lines.size();
  // What the way from one line's touch, round their corner, to the other's adds to twice the area.
  std::vector<std::vector<double>> cost(count, std::vector(count, kNever));
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      if (const auto corner = corner_between(lines[i], lines[j]))
        cost[i][j] = cross(lines[i].touch, *corner) + cross(*corner, lines[j].touch) + kForACorner;
    }
  }

  double least = kNever / 2;
  Polygon best;
  // Some side lies in any half turn. The more corners, the less the choice of the first matters.
  const std::size_t stride = std::max(corners / 6, 1);
  for (std::size_t start = 0; start < count && lines[start].angle < std::numbers::pi;
       start += stride) {
    const auto line = [&](std::size_t step) {
      return start + step < count ? start + step : start + step - count;
    };
    // By the corners used so far, and then by the lines passed.
    std::vector sums(corners + 1, std::vector(count + 1, kNever));
    std::vector before(corners + 1, std::vector<std::size_t>(count + 1));
    sums[0][0] = 0;
    for (int used = 1; used <= corners; ++used) {
      for (std::size_t from = 0; from < count; ++from) {
        const double so_far = sums[used - 1][from];
        const std::vector<double>& onward = cost[line(from)];
        for (std::size_t to = from + 1; so_far < kNever && to <= count; ++to) {
          if (so_far + onward[line(to)] >= sums[used][to]) continue;
          sums[used][to] = so_far + onward[line(to)];
          before[used][to] = from;
        }
      }
      if (sums[used][count] >= least) continue;
      least = sums[used][count];
      best.clear();
      for (std::size_t to = count, left = used; left > 0; to = before[left--][to])
        best.push_back(corner_between(lines[line(before[left][to])], lines[line(to)]).value());
      std::ranges::reverse(best);
    }
  }
  return best;
}

}  // namespace impasto
