// Bands of triangles along a path, as line renderers and particles' trails draw them.
#pragma once

#include <optional>

#include "curves.h"
#include "geometry.h"

namespace impasto {

/// How a texture is laid along a strip, in Unity's order.
enum class StripMapping : std::uint8_t {
  Stretch,
  Tile,
  DistributePerSegment,
  RepeatPerSegment,
  Static
};

struct StripStyle {
  StripMapping mapping = StripMapping::Stretch;
  int corner_vertices = 0, cap_vertices = 0;  ///< Further ones that round each corner and each end.
  /// The direction that the strip faces away from. If absent, each part faces the eye.
  std::optional<glm::vec3> axis;
  bool linear_colors = false;  ///< Colours are decoded from sRGB.
};

struct StripPoint {
  glm::vec3 position;  ///< In the world.
  float width;
  glm::vec4 color;
};

/// Adds a strip through the points, with u rising from the first. `eye` is a position with w = 1,
/// or the direction towards an orthographic camera with w = 0.
void add_strip(Mesh& mesh, std::span<const StripPoint> points, const StripStyle& style,
               const glm::vec4& eye);

/// For each position, the share of the whole path's length that lies before it.
std::vector<float> shares_along(std::span<const glm::vec3> path);

/// What a LineRenderer draws.
struct Line {
  std::vector<glm::vec3> positions;  ///< In the world. A loop ends with its first again.
  float width = 1;
  Curve width_curve;
  Gradient color;
  StripStyle style;
};

}  // namespace impasto
