#include "cutting.h"

#include <algorithm>
#include <map>

namespace impasto {
namespace {

using Triangle = std::array<std::uint32_t, 3>;

// Twice its area in UVs: above 0 if it runs anticlockwise there.
float turn_of(const Mesh& mesh, const Triangle& t) {
  const auto uv = [&](int corner) { return glm::vec2(mesh[Attribute::Uv0][t.at(corner)]); };
  return glm::determinant(glm::mat2(uv(1) - uv(0), uv(2) - uv(0)));
}

std::vector<Triangle> triangles_of(const Mesh& mesh) {
  std::vector<Triangle> triangles;
  if (mesh.topology != Topology::Triangles || mesh[Attribute::Uv0].empty()) return triangles;
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3)
    triangles.push_back({mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]});
  return triangles;
}

// The outline in one form, however a file numbered and turned its triangles: each is clockwise,
// from its least corner.
struct Shape {
  explicit Shape(const Mesh& outline) {
    std::map<std::pair<float, float>, std::uint32_t> numbers;
    for (Triangle t : triangles_of(outline)) {
      if (turn_of(outline, t) > 0) std::swap(t[1], t[2]);
      const auto place = [&](std::uint32_t v) {
        return std::pair(outline[Attribute::Uv0][v].x, outline[Attribute::Uv0][v].y);
      };
      std::ranges::rotate(t, std::ranges::min_element(t, {}, place));
      for (std::uint32_t& v : t) {
        const auto [entry, is_new] = numbers.try_emplace(place(v), points.size());
        if (is_new) points.emplace_back(outline[Attribute::Uv0][v]);
        v = entry->second;
      }
      triangles.push_back(t);
    }
  }

  void add_indices(std::uint32_t first, bool reversed, std::vector<std::uint32_t>& indices) const {
    for (const Triangle& t : triangles)
      indices.insert(indices.end(),
                     {first + t[0], first + t[reversed ? 2 : 1], first + t[reversed ? 1 : 2]});
  }

  std::vector<glm::vec2> points;
  std::vector<Triangle> triangles;
};

// Extends one triangle's attributes over the whole plane of UVs.
struct Plane {
  Plane(const Mesh& mesh, const Triangle& t) : corners(t), origin(mesh[Attribute::Uv0][t[0]]) {
    const auto uv = [&](int corner) {
      return glm::dvec2(mesh[Attribute::Uv0][t.at(corner)]) - origin;
    };
    weights = glm::inverse(glm::dmat2(uv(1), uv(2)));
  }

  glm::vec4 at(const std::vector<glm::vec4>& stream, glm::vec2 uv) const {
    const glm::dvec2 w = weights * (glm::dvec2(uv) - origin);
    const glm::dvec4 first(stream[corners[0]]);
    return first + (glm::dvec4(stream[corners[1]]) - first) * w.x +
           (glm::dvec4(stream[corners[2]]) - first) * w.y;
  }

  Triangle corners;
  glm::dvec2 origin;
  glm::dmat2 weights{1};
};

Triangle largest_of(const Mesh& mesh) {
  return std::ranges::max(triangles_of(mesh), {},
                          [&](const Triangle& t) { return std::abs(turn_of(mesh, t)); });
}

}  // namespace

double uv_area(const Mesh& mesh) {
  double area = 0;
  for (const Triangle& t : triangles_of(mesh)) area += std::abs(turn_of(mesh, t)) / 2;
  return area;
}

bool is_card(const Mesh& mesh) {
  constexpr float kSlack = 1e-3F;
  const double area = uv_area(mesh);
  if (!(area > 0)) return false;
  Bounds uvs;
  for (const glm::vec4& uv : mesh[Attribute::Uv0]) uvs.add(glm::vec3(uv));
  const glm::vec2 size = area_of(uvs).size();
  if (area > size.x * size.y * (1 + kSlack)) return false;
  const Plane plane(mesh, largest_of(mesh));
  const float reach = std::max(bounds_of(mesh).radius(), 1.0F);
  for (const std::vector<glm::vec4>& stream : mesh.streams) {
    for (std::size_t v = 0; v < stream.size(); ++v) {
      const float slack = &stream == &mesh[Attribute::Position] ? kSlack * reach : kSlack;
      if (!(glm::distance(plane.at(stream, mesh[Attribute::Uv0][v]), stream[v]) <= slack))
        return false;
    }
  }
  return true;
}

Mesh cut_card(Mesh card, const Area& rect, const Mesh& outline) {
  const Shape shape(outline);
  const Plane plane(card, largest_of(card));
  card.indices.clear();
  shape.add_indices(card.vertex_count(), turn_of(card, plane.corners) > 0, card.indices);
  for (std::vector<glm::vec4>& stream : card.streams) {
    if (stream.empty()) continue;
    for (const glm::vec2 point : shape.points) stream.push_back(plane.at(stream, rect.at(point)));
  }
  return card;
}

Mesh cut_quads(Mesh quads, const Mesh& outline) {
  const Shape shape(outline);
  const std::uint32_t end = quads[Attribute::Uv0].empty() ? 0 : quads.vertex_count();
  if (end > 0) quads.indices.clear();
  for (std::uint32_t first = 0; first + 3 < end; first += 4) {
    const std::vector<glm::vec4>& uvs = quads[Attribute::Uv0];
    const glm::bvec2 mirrored = glm::greaterThan(glm::vec2(uvs[first]), glm::vec2(uvs[first + 2]));
    shape.add_indices(quads.vertex_count(), mirrored.x != mirrored.y, quads.indices);
    for (std::vector<glm::vec4>& stream : quads.streams) {
      if (stream.empty()) continue;
      // As differences, so that a value that is the same at each corner stays exactly that.
      const auto between = [](const glm::vec4& a, const glm::vec4& b, float share) {
        return a + (b - a) * share;
      };
      for (const glm::vec2 point : shape.points) {
        const glm::vec2 at = glm::mix(point, 1.0F - point, mirrored);
        stream.push_back(between(between(stream[first], stream[first + 1], at.y),
                                 between(stream[first + 3], stream[first + 2], at.y), at.x));
      }
    }
  }
  return quads;
}

}  // namespace impasto
