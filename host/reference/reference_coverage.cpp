// Clipping, the viewport transform and coverage: OpenGL 4.5, sections 13.5 to 14.6.
#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "reference.h"

namespace impasto::reference {
namespace {

struct ClipCorner {
  glm::dvec4 position;
  bool is_cut = false;
};

const std::array<glm::dvec4, 6> kPlanes = {
    {{-1, 0, 0, 1}, {1, 0, 0, 1}, {0, -1, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {0, 0, -1, 1}}};

// Where an edge crosses a plane, interpolated in `Real` from the end nearer the plane.
template <typename Real>
glm::dvec4 intersect(const glm::dvec4& inner, const glm::dvec4& outer, const glm::dvec4& plane) {
  using Vector = glm::vec<4, Real>;
  const auto inside = static_cast<Real>(glm::dot(inner, plane));
  const auto outside = static_cast<Real>(glm::dot(outer, plane));
  if (-outside < inside)
    return Vector(outer) + outside / (outside - inside) * (Vector(inner) - Vector(outer));
  return Vector(inner) + inside / (inside - outside) * (Vector(outer) - Vector(inner));
}

std::vector<ClipCorner> clip(const std::vector<ClipCorner>& polygon, const glm::dvec4& plane) {
  std::vector<ClipCorner> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::dvec4& a = polygon[i].position;
    const glm::dvec4& b = polygon[(i + 1) % polygon.size()].position;
    const bool a_inside = glm::dot(a, plane) >= 0;
    if (a_inside) kept.push_back(polygon[i]);
    if (a_inside == (glm::dot(b, plane) >= 0)) continue;
    const bool huge = std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), std::abs(b.y)}) >
                      16384 * std::max(std::abs(a.w), std::abs(b.w));
    kept.push_back(
        {(huge ? intersect<double> : intersect<float>)(a_inside ? a : b, a_inside ? b : a, plane),
         true});
  }
  return kept;
}

Rect from_bottom(const std::optional<Rect>& given, const Target& target) {
  Rect rect = given.value_or(Rect{0, 0, target.width, target.height});
  rect.y = target.height - rect.y - rect.height;
  return rect;
}

glm::vec3 to_window(const ClipCorner& corner, const Rect& viewport) {
  const glm::vec4 clip(corner.position);
  const glm::vec3 ndc = glm::vec3(clip) * (1 / clip.w);
  const glm::vec3 scale = glm::vec3(viewport.width, viewport.height, 1) / 2.0F;
  const glm::vec3 centre = glm::vec3(viewport.x, viewport.y, 0) + scale;
  if (corner.is_cut) return ndc * scale + centre;
  return {std::fma(ndc.x, scale.x, centre.x), std::fma(ndc.y, scale.y, centre.y),
          std::fma(ndc.z, scale.z, centre.z)};
}

using Point = glm::vec<2, std::int64_t>;

// Depths and snapped places are measured from the centre of the first pixel or, with several
// samples, from its corner.
float origin_of(const Target& target) { return target.samples > 1 ? 0 : 0.5F; }

Point snap(const glm::vec3& window, float origin) {
  return {std::llrint((window.x - origin) * 256), std::llrint((window.y - origin) * 256)};
}

// Positive when c is to the left of the way from a to b.
std::int64_t turn(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Whether the sample is inside the edge from a to b of a clockwise triangle. A sample on the edge
// counts if a nudge to the right, or failing that upwards, would take it inside.
bool inside(Point a, Point b, Point sample) {
  for (const Point nudge : {Point(0, 0), Point(1, 0), Point(0, 1)}) {
    if (const std::int64_t side = turn(a, b, sample + nudge); side != 0) return side < 0;
  }
  return false;
}

struct DepthPlane {
  DepthPlane(const std::array<glm::vec3, 3>& v, const RenderState& state, float from) {
    const glm::vec3 e = v[0] - v[1];
    const glm::vec3 f = v[2] - v[0];
    const float inverse = 1 / (e.x * f.y - e.y * f.x);
    if (e.x * f.y - e.y * f.x == 0) return;
    per_x = e.z * (f.y * inverse) - f.z * (e.y * inverse);
    per_y = f.z * (e.x * inverse) - e.z * (f.x * inverse);
    origin = v[0].z - (per_x * (v[0].x - from) + per_y * (v[0].y - from));
    if (state.offset_factor == 0 && state.offset_units == 0) return;
    const float slope = std::max(std::abs((f.z * e.y - f.y * e.z) * inverse),
                                 std::abs((f.x * e.z - f.z * e.x) * inverse));
    offset = static_cast<float>(state.offset_units * 2.0 / 16777215) + slope * state.offset_factor;
  }
  float at(glm::vec2 place) const {
    return std::fma(per_y, place.y, std::fma(per_x, place.x, origin)) + offset;
  }
  float origin = 1, per_x = 0, per_y = 0, offset = 0;
};

// Culls a triangle in window coordinates, or tests each pixel in its bounds.
void scan(std::array<glm::vec3, 3> window, const RenderState& state, const Target& target,
          const std::vector<glm::ivec2>& positions,
          const std::function<void(const Fragment&)>& emit) {
  const float from = origin_of(target);
  for (const glm::vec3& v : window) {
    if (!std::isfinite(v.x + v.y)) return;
  }
  const std::int64_t area =
      turn(snap(window[0], from), snap(window[1], from), snap(window[2], from));
  const bool front = (area < 0) == (state.front_face == Winding::Clockwise);
  if (area == 0 || state.cull == (front ? Cull::Front : Cull::Back)) return;
  if (area > 0) std::swap(window[0], window[1]);
  const Point a = snap(window[0], from);
  const Point b = snap(window[1], from);
  const Point c = snap(window[2], from);
  const DepthPlane plane(window, state, from);
  const Rect scissor = from_bottom(state.scissor, target);
  const glm::ivec2 low = glm::min(a, glm::min(b, c)) / Point(256);
  const glm::ivec2 high = glm::max(a, glm::max(b, c)) / Point(256);
  for (int y = std::max({low.y, scissor.y, 0});
       y < std::min({high.y + 1, scissor.y + scissor.height, target.height}); ++y) {
    for (int x = std::max({low.x, scissor.x, 0});
         x < std::min({high.x + 1, scissor.x + scissor.width, target.width}); ++x) {
      Fragment fragment{x, y, front};
      for (std::size_t s = 0; s < positions.size(); ++s) {
        const glm::vec2 place = glm::vec2(x, y) + (glm::vec2(positions[s]) / 16.0F - from);
        const Point sample(place * 256.0F);
        if (inside(a, b, sample) && inside(b, c, sample) && inside(c, a, sample))
          fragment.depths.at(s) = plane.at(place);
      }
      if (fragment.depths != Fragment{}.depths) emit(fragment);
    }
  }
}

}  // namespace

void rasterize(const FlatTriangle& triangle, const RenderState& state, const Target& target,
               const std::vector<glm::ivec2>& positions,
               const std::function<void(const Fragment&)>& emit) {
  std::vector<ClipCorner> polygon;
  for (const glm::vec4& corner : triangle.corners) polygon.push_back({corner});
  for (std::size_t i = 0; i < (state.depth_clip ? 6 : 4); ++i) {
    const auto outside = std::ranges::count_if(triangle.corners, [&](const glm::vec4& v) {
      return glm::dot(glm::dvec4(v), kPlanes[i]) < 0;
    });
    if (outside == 3) return;
    if (outside > 0 && polygon.size() >= 3) polygon = clip(polygon, kPlanes[i]);
  }
  const Rect viewport = from_bottom(state.viewport, target);
  const auto window = [&](std::size_t i) { return to_window(polygon[i], viewport); };
  if (polygon.size() == 3 && std::ranges::none_of(polygon, &ClipCorner::is_cut)) {
    return scan({window(0), window(1), window(2)}, state, target, positions, emit);
  }
  for (std::size_t i = 2; i < polygon.size(); ++i)
    scan({window(i - 1), window(i), window(0)}, state, target, positions, emit);
}

}  // namespace impasto::reference
