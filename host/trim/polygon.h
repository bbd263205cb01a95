// The small polygon round some rectangles, within the unit square.
#pragma once

#include <span>

#include "quads.h"

namespace impasto {

using Polygon = std::vector<glm::dvec2>;  ///< Anticlockwise, with Y up.

inline double cross(const glm::dvec2& a, const glm::dvec2& b) { return a.x * b.y - a.y * b.x; }
double area_of(const Polygon& polygon);

/// Where the line through `a` along `along_a` meets that through `b`. Nothing if that is outside
/// the unit square.
std::optional<glm::dvec2> meeting_within(const glm::dvec2& a, const glm::dvec2& along_a,
                                         const glm::dvec2& b, const glm::dvec2& along_b);

/// Each gives at most `corners`, and nothing if it finds none that stays within the square.
Polygon convex_polygon_round(std::span<const Area> parts, int corners);
Polygon concave_polygon_round(std::span<const Area> parts, int corners);

/// The better of the two. `parts` must not be empty.
Polygon polygon_round(std::span<const Area> parts, int corners);

}  // namespace impasto
