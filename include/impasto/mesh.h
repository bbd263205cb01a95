// Geometry as the backends take it: an array of four floats a vertex for each attribute, and
// indices.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec4.hpp>
#include <vector>

namespace impasto {

enum class Attribute : std::uint8_t {
  Position,
  Normal,
  Tangent,
  Color,
  Uv0,
  Uv1,
  Uv2,
  Uv3,
  Uv4,
  Uv5,
  Uv6,
  Uv7
};
inline constexpr std::size_t kAttributeCount = 12;

/// What a program reads where a mesh lacks the attribute.
inline glm::vec4 default_value(Attribute attribute) {
  switch (attribute) {
    case Attribute::Normal: return {0, 0, 1, 1};
    case Attribute::Tangent: return {1, 0, 0, 1};
    case Attribute::Color: return {1, 1, 1, 1};
    default: return {0, 0, 0, 1};
  }
}

/// Each value is the primitive's number of corners. A quad is one patch to a tessellation program,
/// and two triangles to any other.
enum class Topology : std::uint8_t { Points = 1, Lines, Triangles, Quads };

constexpr std::uint32_t corners_of(Topology topology) {
  return static_cast<std::uint32_t>(topology);
}

constexpr const char* name_of(Topology topology) {
  return std::array{"points", "lines", "triangles", "quads"}.at(corners_of(topology) - 1);
}

/// An indexed list of primitives.
struct Mesh {
  /// The vertices' values, by `Attribute`. Each stream is empty, or as long as the positions.
  std::array<std::vector<glm::vec4>, kAttributeCount> streams;
  std::vector<std::uint32_t> indices;  ///< One for each corner of each primitive.
  Topology topology = Topology::Triangles;

  std::vector<glm::vec4>& operator[](Attribute a) { return streams[static_cast<std::size_t>(a)]; }
  const std::vector<glm::vec4>& operator[](Attribute a) const {
    return streams[static_cast<std::size_t>(a)];
  }
  std::uint32_t vertex_count() const { return static_cast<std::uint32_t>(streams[0].size()); }
  std::uint32_t primitive_count() const {
    return static_cast<std::uint32_t>(indices.size() / corners_of(topology));
  }
  /// A quad counts as two, and points and lines as none.
  std::uint32_t triangle_count() const {
    return topology < Topology::Triangles ? 0 : primitive_count() * (corners_of(topology) - 2);
  }
};

}  // namespace impasto
