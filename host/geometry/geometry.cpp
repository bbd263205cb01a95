#include "geometry.h"

#include <algorithm>
#include <glm/gtx/euler_angles.hpp>

#include "os_memory.h"
#include "welding.h"

namespace impasto {
namespace {

void add_flat_normals(Mesh& mesh) {
  unshare_vertices(mesh);
  const std::vector<glm::vec4>& p = mesh[Attribute::Position];
  reserve_large(mesh[Attribute::Normal], p.size());
  for (std::size_t i = 0; i < p.size(); i += 3) {
    const glm::vec3 normal = glm::cross(glm::vec3(p[i + 1] - p[i]), glm::vec3(p[i + 2] - p[i]));
    mesh[Attribute::Normal].insert(mesh[Attribute::Normal].end(), 3,
                                   glm::vec4(unit_or(normal, {0, 0, 1}), 1));
  }
}

// An arbitrary unit vector perpendicular to the normal.
glm::vec3 any_tangent(const glm::vec3& normal) {
  const glm::vec3 up = std::abs(normal.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1);
  return unit_or(glm::cross(normal, up), {1, 0, 0});
}

// For a mesh without UVs. Each tangent depends only on its normal, so a run of equal normals, such
// as a flat triangle's corners, shares one calculation.
void add_any_tangents(Mesh& mesh) {
  const std::vector<glm::vec4>& normals = mesh[Attribute::Normal];
  std::vector<glm::vec4>& tangents = mesh[Attribute::Tangent];
  reserve_large(tangents, normals.size());
  glm::vec4 tangent(0);
  for (std::size_t i = 0; i < normals.size(); ++i) {
    if (i == 0 || normals[i] != normals[i - 1]) tangent = {any_tangent(normals[i]), -1};
    tangents.push_back(tangent);
  }
}

// Sums, at each vertex, its triangles' directions of increasing u and v. The tangent is the u sum
// made perpendicular to the normal; the v sum decides the handedness in w.
void add_tangents(Mesh& mesh, Attribute uvs) {
  const std::vector<glm::vec4>& p = mesh[Attribute::Position];
  const std::vector<glm::vec4>& uv = mesh[uvs];
  if (uv.empty()) return add_any_tangents(mesh);
  std::vector<glm::vec4>& tangents = mesh[Attribute::Tangent];  // Holds the sums along u at first.
  reserve_large(tangents, p.size());
  tangents.assign(p.size(), glm::vec4(0));
  std::vector<glm::vec3> along_v(uv.size(), glm::vec3(0));
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const std::uint32_t* corner = &mesh.indices[i];
    const glm::vec4 e = p[corner[1]] - p[corner[0]];
    const glm::vec4 f = p[corner[2]] - p[corner[0]];
    const glm::vec2 s = uv[corner[1]] - uv[corner[0]];
    const glm::vec2 t = uv[corner[2]] - uv[corner[0]];
    // Only the sign of the UV area is used, so degenerate UVs cause no division by zero.
    const float sign = glm::sign(s.x * t.y - s.y * t.x);
    const glm::vec4 u = (e * t.y - f * s.y) * sign;
    const glm::vec3 v = (f * s.x - e * t.x) * sign;
    for (int c = 0; c < 3; ++c) {
      tangents[corner[c]] += u;
      along_v[corner[c]] += v;
    }
  }
  for (std::size_t i = 0; i < p.size(); ++i) {
    const glm::vec3 normal = mesh[Attribute::Normal][i];
    const glm::vec3 u = tangents[i];
    glm::vec3 tangent = unit_or(u - normal * glm::dot(normal, u), {});
    if (tangent == glm::vec3(0)) tangent = any_tangent(normal);
    const bool right = glm::dot(glm::cross(normal, tangent), along_v[i]) > 0;
    tangents[i] = {tangent, right ? 1 : -1};
  }
}

}  // namespace

void Bounds::add(const glm::vec3& point) {
  if (!std::isfinite(point.x + point.y + point.z)) return;
  low = glm::min(low, point);
  high = glm::max(high, point);
}

void Bounds::add(const Bounds& other, const glm::mat4& transform) {
  for (int i = 0; i < 8 && !other.empty(); ++i)
    add(glm::vec3(transform * glm::vec4(other.corner(i), 1)));
}

Bounds bounds_of(const Mesh& mesh) {
  Bounds bounds;
  for (const glm::vec4& position : mesh[Attribute::Position]) bounds.add(glm::vec3(position));
  return bounds;
}

glm::mat4 euler_rotation(const glm::vec3& degrees) {
  // In doubles, so that a right angle leaves no visible remainder.
  const glm::dvec3 angles = glm::radians(glm::dvec3(degrees));
  return {glm::eulerAngleYXZ(angles.y, angles.x, angles.z)};
}

glm::mat4 basis_of(const glm::vec3& position, const glm::vec3& forward, const glm::vec3& up) {
  const glm::vec3 ahead = unit_or(forward, {0, 0, 1});
  const glm::vec3 right = unit_or(glm::cross(up, ahead), {1, 0, 0});
  return {glm::vec4(right, 0), glm::vec4(glm::cross(ahead, right), 0), glm::vec4(ahead, 0),
          glm::vec4(position, 1)};
}

glm::vec3 unit_or(const glm::vec3& vector, const glm::vec3& otherwise) {
  const double length = glm::length(glm::dvec3(vector));
  return length > 0 && std::isfinite(length) ? glm::vec3(glm::dvec3(vector) / length) : otherwise;
}

void complete_mesh(Mesh& mesh, Attribute uvs) {
  if (mesh.topology != Topology::Triangles) {
    if (mesh[Attribute::Tangent].empty()) add_any_tangents(mesh);
    return;
  }
  if (mesh[Attribute::Normal].empty()) {
    mesh[Attribute::Tangent].clear();
    add_flat_normals(mesh);
  }
  if (mesh[Attribute::Tangent].empty()) add_tangents(mesh, uvs);
}

glm::vec3 any_up(const glm::vec3& forward) {
  return std::abs(forward.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1);
}

void reverse_winding(Mesh& mesh) {
  if (mesh.topology != Topology::Triangles) return;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
}

void turn_inside_out(Mesh& mesh) {
  for (glm::vec4& tangent : mesh[Attribute::Tangent]) tangent.w = -tangent.w;
  reverse_winding(mesh);
}

void mirror_x(Mesh& mesh) {
  for (const Attribute attribute : {Attribute::Position, Attribute::Normal, Attribute::Tangent}) {
    for (glm::vec4& value : mesh[attribute]) value.x = -value.x;
  }
  turn_inside_out(mesh);
}

glm::mat4 mirror_x(const glm::mat4& transform) {
  glm::mat4 mirror(1);
  mirror[0].x = -1;
  return mirror * transform * mirror;
}

void transform_vertices(Mesh& mesh, const glm::mat4& transform) {
  const glm::mat3 linear(transform);
  const glm::mat3 for_normals = glm::transpose(glm::inverse(linear));
  const float handedness = glm::determinant(linear) < 0 ? -1 : 1;
  for (glm::vec4& position : mesh[Attribute::Position]) position = transform * position;
  for (glm::vec4& n : mesh[Attribute::Normal]) n = {unit_or(for_normals * glm::vec3(n), n), 1};
  for (glm::vec4& t : mesh[Attribute::Tangent])
    t = {unit_or(linear * glm::vec3(t), t), t.w * handedness};
}

void transform_each_vertex(Mesh& mesh, std::span<const glm::mat4> transforms) {
  for (std::size_t v = 0; v < transforms.size(); ++v) {
    mesh[Attribute::Position][v] = transforms[v] * mesh[Attribute::Position][v];
    for (const Attribute attribute : {Attribute::Normal, Attribute::Tangent}) {
      if (mesh[attribute].empty()) continue;
      glm::vec4& value = mesh[attribute][v];
      value = {unit_or(glm::mat3(transforms[v]) * glm::vec3(value), value), value.w};
    }
  }
  if (std::ranges::all_of(transforms,
                          [](const glm::mat4& m) { return glm::determinant(glm::mat3(m)) < 0; }))
    turn_inside_out(mesh);
}

void append_mesh(Mesh& mesh, const Mesh& part) {
  const std::uint32_t first = mesh.vertex_count();
  for (std::size_t i = 0; i < kAttributeCount; ++i) {
    std::vector<glm::vec4>& stream = mesh.streams.at(i);
    const std::vector<glm::vec4>& added = part.streams.at(i);
    if (stream.empty() && added.empty()) continue;
    stream.resize(first, default_value(static_cast<Attribute>(i)));
    stream.insert(stream.end(), added.begin(), added.end());
    stream.resize(first + part.vertex_count(), default_value(static_cast<Attribute>(i)));
  }
  for (const std::uint32_t index : part.indices) mesh.indices.push_back(first + index);
  mesh.topology = part.topology;
}

glm::mat4 safe_inverse(glm::mat4 matrix) {
  if (glm::determinant(glm::dmat4(matrix)) == 0)
    matrix += glm::mat4(glm::mat3(1e-6F)) - glm::mat4(glm::mat3(0));
  return {glm::inverse(glm::dmat4(matrix))};
}

glm::mat3 rotation_of(const glm::mat4& transform) {
  return basis_of({}, transform[2], unit_or(transform[1], {0, 1, 0}));
}

glm::vec3 scale_of(const glm::mat4& transform) {
  const glm::mat3 axes(transform);
  return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

}  // namespace impasto
