// Starts from a staircase that follows the shape column by column, or row by row, and takes corners
// away. Each step only adds area, and is the one that adds the least.
#include <algorithm>

#include "polygon.h"

namespace impasto {
namespace {

// The staircase along X. Columns that are empty, or that miss their neighbour, get a thin bridge.
Polygon staircase_of(std::span<const Area> parts) {
  constexpr int kColumns = 96;
  constexpr double kBridge = 1.0 / 1024;
  const double left = std::ranges::min(parts, {}, [](const Area& a) { return a.low.x; }).low.x;
  const double right = std::ranges::max(parts, {}, [](const Area& a) { return a.high.x; }).high.x;
  const auto column_at = [&](double x) { return (x - left) / (right - left) * kColumns; };
  std::vector<glm::dvec2> spans(kColumns, {1, 0});  // The lowest and the highest.
  for (const Area& part : parts) {
    const int end = std::min(static_cast<int>(std::ceil(column_at(part.high.x))), kColumns);
    for (int i = static_cast<int>(column_at(part.low.x)); i < end; ++i)
      spans[i] = {std::min<double>(spans[i].x, part.low.y),
                  std::max<double>(spans[i].y, part.high.y)};
  }
  for (int i = 1; i < kColumns; ++i) {
    const glm::dvec2 last = spans[i - 1];
    const double middle = (last.x + last.y) / 2;
    if (spans[i].x > spans[i].y) spans[i] = {middle - kBridge, middle + kBridge};
    spans[i] = glm::clamp(
        glm::dvec2(std::min(spans[i].x, last.y - kBridge), std::max(spans[i].y, last.x + kBridge)),
        0.0, 1.0);
  }
  const auto x_of = [&](int i) {
    return std::lerp(left, right, static_cast<double>(i) / kColumns);
  };
  Polygon stairs;
  for (int i = 0; i < kColumns; ++i)
    stairs.insert(stairs.end(), {{x_of(i), spans[i].x}, {x_of(i + 1), spans[i].x}});
  for (int i = kColumns; i-- > 0;)
    stairs.insert(stairs.end(), {{x_of(i + 1), spans[i].y}, {x_of(i), spans[i].y}});
  stairs.erase(std::unique(stairs.begin(), stairs.end()), stairs.end());
  return stairs;
}

// Whether two segments meet, or all but meet.
bool segments_meet(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c,
                   const glm::dvec2& d) {
  constexpr double kNear = 1e-18;
  return cross(b - a, c - a) * cross(b - a, d - a) <= kNear &&
         cross(d - c, a - c) * cross(d - c, b - c) <= kNear &&
         glm::all(glm::lessThanEqual(glm::max(glm::min(a, b), glm::min(c, d)),
                                     glm::min(glm::max(a, b), glm::max(c, d))));
}

// A way to lose the corner `at`: drop it, or move it and the next to where their other edges meet.
struct Shortcut {
  double added;
  std::size_t at;
  std::optional<glm::dvec2> merged;
};

std::vector<Shortcut> shortcuts_of(const Polygon& polygon) {
  constexpr double kStraight = 1e-12;
  const std::size_t n = polygon.size();
  std::vector<Shortcut> found;
  for (std::size_t i = 0; i < n; ++i) {
    const glm::dvec2 &a = polygon[(i + n - 1) % n], &b = polygon[i], &c = polygon[(i + 1) % n],
                     &d = polygon[(i + 2) % n];
    if (const double turn = cross(b - a, c - b); turn <= kStraight) {
      found.push_back({-turn, i});
    } else if (cross(c - b, d - c) > kStraight && cross(b - a, d - c) > kStraight) {
      if (const auto place = meeting_within(a, b - a, d, d - c))
        found.push_back({cross(*place - b, c - b), i, place});
    }
  }
  std::ranges::stable_sort(found, {}, &Shortcut::added);
  return found;
}

// Nothing if a new edge would meet an old one.
Polygon with_shortcut(Polygon polygon, const Shortcut& shortcut) {
  std::ranges::rotate(polygon, polygon.begin() + static_cast<std::ptrdiff_t>(shortcut.at));
  polygon.erase(polygon.begin());
  if (shortcut.merged) polygon[0] = *shortcut.merged;
  const std::size_t n = polygon.size();
  for (const std::size_t edge : {n - 1, std::size_t{0}}) {
    for (std::size_t other = edge + 2; other < edge + n - 1; ++other) {
      if (segments_meet(polygon[edge], polygon[(edge + 1) % n], polygon[other % n],
                        polygon[(other + 1) % n]))
        return {};
    }
  }
  return polygon;
}

Polygon with_few_corners(Polygon polygon, std::size_t corners) {
  while (polygon.size() > corners) {
    Polygon fewer;
    for (const Shortcut& shortcut : shortcuts_of(polygon)) {
      if (fewer = with_shortcut(polygon, shortcut); !fewer.empty()) break;
    }
    polygon = std::move(fewer);
  }
  return polygon;
}

}  // namespace

Polygon concave_polygon_round(std::span<const Area> parts, int corners) {
  std::vector<Area> turned;
  for (const Area& part : parts)
    turned.push_back({{part.low.y, part.low.x}, {part.high.y, part.high.x}});
  const Polygon by_columns = with_few_corners(staircase_of(parts), corners);
  Polygon by_rows = with_few_corners(staircase_of(turned), corners);
  for (glm::dvec2& point : by_rows) std::swap(point.x, point.y);
  std::ranges::reverse(by_rows);
  return by_rows.empty() || (!by_columns.empty() && area_of(by_columns) <= area_of(by_rows))
             ? by_columns
             : by_rows;
}

}  // namespace impasto
