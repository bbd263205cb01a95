// Clipper does the unions, offsets and intersections, on whole numbers.
#include "outlines.h"

#include <algorithm>
#include <clipper.hpp>

namespace impasto {
namespace {

using ClipperLib::cInt;
using ClipperLib::IntPoint;
using ClipperLib::Path;
using ClipperLib::Paths;

constexpr cInt kTexel = 256;     // Steps in a texel, while tracing.
constexpr cInt kSide = 1 << 20;  // Steps in the unit square's side, while triangulating.

Path rectangle(cInt left, cInt bottom, cInt right, cInt top) {
  return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

// The part of `paths` inside `window`, as paths that do not touch themselves. Outer ones run
// anticlockwise, and holes clockwise.
Paths inside(const Paths& paths, const Path& window, ClipperLib::PolyFillType rule) {
  ClipperLib::Clipper clipper(ClipperLib::ioStrictlySimple);
  clipper.AddPaths(paths, ClipperLib::ptSubject, true);
  clipper.AddPath(window, ClipperLib::ptClip, true);
  Paths result;
  clipper.Execute(ClipperLib::ctIntersection, result, rule);
  return result;
}

// Twice the triangle's area; positive if it runs anticlockwise.
cInt turn(const IntPoint& a, const IntPoint& b, const IntPoint& c) {
  return (b.X - a.X) * (c.Y - a.Y) - (b.Y - a.Y) * (c.X - a.X);
}

double distance_to_edge(const IntPoint& point, const IntPoint& from, const IntPoint& to) {
  const glm::dvec2 edge(to.X - from.X, to.Y - from.Y), offset(point.X - from.X, point.Y - from.Y);
  const double along = glm::dot(offset, edge) / std::max(glm::dot(edge, edge), 1.0);
  return glm::distance(offset, edge * glm::clamp(along, 0.0, 1.0));
}

// Douglas and Peucker's method: keeps the corners that the path needs to stay within `tolerance`.
Path simplified(const Path& path, double tolerance) {
  Path kept;
  std::vector<std::size_t> ends{path.size()};
  for (std::size_t from = 0; !ends.empty();) {
    std::size_t farthest = from;
    double most = tolerance;
    for (std::size_t i = from + 1; i < ends.back(); ++i) {
      const double distance =
          distance_to_edge(path[i], path[from], path[ends.back() % path.size()]);
      if (distance > most) most = distance, farthest = i;
    }
    if (farthest != from) {
      ends.push_back(farthest);
      continue;
    }
    kept.push_back(path[from]);
    from = ends.back();
    ends.pop_back();
  }
  return kept;
}

// Rectangles that cover the texels that show: one for each run of cells in a row of cells.
// `shown` becomes the bounds of those texels.
Paths visible_runs(const Texture& texture, glm::ivec2 origin, glm::ivec2 size, int cell,
                   Bounds& shown) {
  Paths runs;
  for (int row = 0; row < size.y; row += cell) {
    std::vector<bool> shows(size.x / cell + 2);
    for (int y = row; y < std::min(row + cell, size.y); ++y) {
      const std::size_t first = static_cast<std::size_t>(origin.y + y) * texture.width + origin.x;
      int least = size.x, most = -1;
      for (int x = 0; x < size.x; ++x) {
        if (texture.bytes[4 * (first + x) + 3] == 0) continue;
        shows[x / cell] = true;
        least = std::min(least, x), most = x;
      }
      if (most >= 0) shown.add({{least, y, 0}, {most + 1, y + 1, 0}});
    }
    for (auto from = shows.begin(); (from = std::find(from, shows.end(), true)) != shows.end();) {
      const auto to = std::find(from, shows.end(), false);
      runs.push_back(rectangle((from - shows.begin()) * cell * kTexel, row * kTexel,
                               (to - shows.begin()) * cell * kTexel, (row + cell) * kTexel));
      from = to;
    }
  }
  return runs;
}

// Cuts off one corner after another. `path` runs anticlockwise, and has no hole.
void clip_ears(Path path, std::vector<glm::vec2>& triangles) {
  for (std::size_t at = 0, tried = 0; path.size() >= 3; at %= path.size()) {
    const IntPoint a = path[(at + path.size() - 1) % path.size()], b = path[at],
                   c = path[(at + 1) % path.size()];
    const auto is_within = [&](const IntPoint& p) {
      return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
             turn(c, a, p) >= 0;
    };
    // If rounding has left no true ear, any corner goes.
    if ((turn(a, b, c) <= 0 || std::ranges::any_of(path, is_within)) && tried++ < path.size()) {
      ++at;
      continue;
    }
    for (const IntPoint& corner : turn(a, b, c) > 0 ? Path{a, c, b} : Path{})
      triangles.push_back(glm::vec2(corner.X, corner.Y) / float{kSide});
    path.erase(path.begin() + static_cast<std::ptrdiff_t>(at++));  // Skipping one avoids a fan.
    tried = 0;
  }
}

}  // namespace

Outline trace_outline(const Texture& texture, const Area& uv, float margin) {
  constexpr int kMostCells = 128;       // Along a side.
  constexpr double kCoarseness = 0.02;  // How far an edge may stray, as a share of the mean side.
  const glm::vec2 whole(texture.width, texture.height);
  const Area texels{glm::clamp(uv.low, 0.0F, 1.0F) * whole,
                    glm::clamp(uv.high, 0.0F, 1.0F) * whole};
  const glm::ivec2 origin(glm::round(texels.low));
  const glm::ivec2 size = glm::ivec2(glm::round(texels.high)) - origin;
  const int longer = std::max({size.x, size.y, 1});
  Bounds shown;
  Paths paths = visible_runs(texture, origin, size, (longer + kMostCells - 1) / kMostCells, shown);
  if (paths.empty()) return {};

  // The shape grows by as much as simplifying it may then cut off.
  const double tolerance = std::max(kCoarseness * std::sqrt(size.x * size.y), 1.5) * kTexel;
  ClipperLib::SimplifyPolygons(paths, ClipperLib::pftNonZero);
  ClipperLib::ClipperOffset grower(2, kTexel / 4.0);
  grower.AddPaths(paths, ClipperLib::jtRound, ClipperLib::etClosedPolygon);
  grower.Execute(paths, tolerance + margin * kTexel);
  for (Path& path : paths) path = simplified(path, tolerance);

  const glm::ivec2 low(glm::max(glm::vec2(shown.low) - margin, 0.0F) * float{kTexel});
  const glm::ivec2 high(glm::min(glm::vec2(shown.high) + margin, glm::vec2(size)) * float{kTexel});
  Outline outline;
  for (const Path& path :
       inside(paths, rectangle(low.x, low.y, high.x, high.y), ClipperLib::pftPositive)) {
    outline.emplace_back();
    for (const IntPoint& point : path)
      outline.back().push_back(glm::vec2(point.X, point.Y) / (glm::vec2(size) * float{kTexel}));
  }
  return outline;
}

std::vector<glm::vec2> triangulate(const Outline& outline) {
  Paths paths;
  for (const std::vector<glm::vec2>& points : outline) {
    paths.emplace_back();
    for (const glm::vec2& point : points) {
      const glm::vec2 near = glm::round(glm::clamp(point, -100.0F, 100.0F) * float{kSide});
      if (!glm::any(glm::isnan(near)))
        paths.back().emplace_back(static_cast<cInt>(near.x), static_cast<cInt>(near.y));
    }
  }
  paths = inside(paths, rectangle(0, 0, kSide, kSide), ClipperLib::pftEvenOdd);
  // A vertical cut through each hole leaves strips that have none.
  std::set<cInt> cuts{0, kSide};
  for (const Path& path : paths) {
    if (ClipperLib::Orientation(path)) continue;
    const auto [left, right] = std::ranges::minmax(path, {}, &IntPoint::X);
    if (*cuts.upper_bound(left.X) >= right.X) cuts.insert((left.X + right.X) / 2);
  }
  std::vector<glm::vec2> triangles;
  for (auto cut = cuts.begin(); std::next(cut) != cuts.end(); ++cut) {
    for (const Path& path :
         inside(paths, rectangle(*cut, 0, *std::next(cut), kSide), ClipperLib::pftNonZero)) {
      if (ClipperLib::Orientation(path)) clip_ears(path, triangles);
    }
  }
  return triangles;
}

}  // namespace impasto
