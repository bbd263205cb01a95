// Rectangles, and the flat meshes that sprites, tiles and user interfaces are made of.
#pragma once

#include "geometry.h"

namespace impasto {

/// A rectangle with Y up.
struct Area {
  glm::vec2 low{0}, high{0};

  glm::vec2 size() const { return high - low; }
  glm::vec2 centre() const { return (low + high) / 2.0F; }
  /// The point at those shares of its width and height.
  glm::vec2 at(glm::vec2 share) const { return low + share * size(); }
  Area at(const Area& shares) const { return {at(shares.low), at(shares.high)}; }
  bool empty() const { return !(low.x < high.x && low.y < high.y); }
  Area intersection(const Area& other) const {
    return {glm::max(low, other.low), glm::min(high, other.high)};
  }
  /// Rectangles that only touch do not overlap.
  bool overlaps(const Area& other) const { return !intersection(other).empty(); }
  /// Moves the left, bottom, right and top sides inwards.
  Area inset(const glm::vec4& sides) const {
    return {low + glm::vec2(sides.x, sides.y), high - glm::vec2(sides.z, sides.w)};
  }
  bool operator==(const Area&) const = default;
};

inline constexpr Area kUnitArea{{0, 0}, {1, 1}};

/// The X and Y of a box.
inline Area area_of(const Bounds& bounds) {
  return {glm::vec2(bounds.low), glm::vec2(bounds.high)};
}

/// Adds a white vertex at Z = 0.
void add_vertex(Mesh& mesh, glm::vec2 position, glm::vec2 uv);
/// Adds two triangles that face −Z. The corners go bottom left, top left, top right, bottom right.
void add_quad(Mesh& mesh, const Area& place, const Area& uv);

/// Multiplies the vertex colours, and rounds them to eight bits as Unity keeps them.
void tint(Mesh& mesh, const glm::vec4& color);
/// Gives the vertices a normal towards −Z and a tangent, and decodes their colours if `linear`.
void finish_flat_mesh(Mesh& mesh, bool linear);

}  // namespace impasto
