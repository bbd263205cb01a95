// Generates Unity's built-in meshes (quad, plane, cube, sphere, capsule, cylinder) at its sizes.
#include <functional>
#include <glm/gtc/constants.hpp>

#include "geometry.h"
#include "impasto/scene.h"
#include "text.h"
#include "welding.h"

namespace impasto {
namespace {

constexpr int kSegments = 32;  // Around the Y axis.
constexpr float kPi = glm::pi<float>();

constexpr glm::vec3 kX{1, 0, 0}, kY{0, 1, 0}, kZ{0, 0, 1};
// The directions to the right and up on each side of a cube, seen from outside.
const std::pair<glm::vec3, glm::vec3> kCubeSides[] = {{kX, kY},  {kZ, kY}, {-kX, kY},
                                                      {-kZ, kY}, {kX, kZ}, {kX, -kZ}};

struct Point {
  glm::vec3 position, normal;
  glm::vec2 uv;
};

// Adds a grid of quads, two triangles each. Seen from the front, columns run to the right and rows
// run up. Triangles without area, as at a pole, are left out.
void add_grid(Mesh& mesh, int columns, int rows, const std::function<Point(int, int)>& point_at) {
  const std::uint32_t first = mesh.vertex_count();
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const Point point = point_at(column, row);
      mesh[Attribute::Position].emplace_back(point.position, 1);
      mesh[Attribute::Normal].emplace_back(point.normal, 1);
      mesh[Attribute::Uv0].emplace_back(point.uv, 0, 1);
    }
  }
  const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const std::vector<glm::vec4>& p = mesh[Attribute::Position];
    if (p[a] != p[b] && p[b] != p[c] && p[c] != p[a])
      mesh.indices.insert(mesh.indices.end(), {a, b, c});
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t low = first + row * (columns + 1) + column;
      const std::uint32_t high = low + columns + 1;
      add_triangle(low, high, high + 1);
      add_triangle(low, high + 1, low + 1);
    }
  }
}

// Adds a flat square of `cells` by `cells` quads. `right` and `up` are the sides of one quad.
void add_face(Mesh& mesh, glm::vec3 centre, glm::vec3 right, glm::vec3 up, int cells) {
  add_grid(mesh, cells, cells, [&](int column, int row) {
    const glm::vec2 uv = glm::vec2(column, row) / static_cast<float>(cells);
    const glm::vec2 offset = (glm::vec2(column, row) - static_cast<float>(cells) / 2);
    return Point{centre + right * offset.x + up * offset.y, glm::cross(up, right), uv};
  });
}

// A point of the outline that `add_lathe` sweeps around the Y axis.
struct Ring {
  float radius, y;
  glm::vec2 normal;  ///< Outwards, and up.
  float v;           // The texture coordinate along the outline.
};

// Adds a surface of revolution. `uv_from_above` projects the UVs along Y, for a cylinder's caps.
void add_lathe(Mesh& mesh, int segments, const std::vector<Ring>& rings,
               bool uv_from_above = false) {
  add_grid(mesh, segments, static_cast<int>(rings.size()) - 1, [&](int column, int row) {
    const Ring& ring = rings[row];
    const float angle = 2 * kPi * static_cast<float>(column % segments) /
                        static_cast<float>(segments);  // The seam closes exactly.
    const glm::vec3 out(-std::sin(angle), 0, std::cos(angle));
    const glm::vec3 position = out * ring.radius + glm::vec3(0, ring.y, 0);
    return Point{
        position, out * ring.normal.x + glm::vec3(0, ring.normal.y, 0),
        uv_from_above
            ? glm::vec2(position.x, position.z) + 0.5F
            : glm::vec2(static_cast<float>(column) / static_cast<float>(segments), ring.v)};
  });
}

// Adds a sphere of diameter 1 with its halves pulled `gap` apart.
void add_capsule(Mesh& mesh, float gap) {
  constexpr int kRings = kSegments / 2;
  std::vector<Ring> rings;
  const auto add_ring = [&](int i, float shift) {
    const float angle = kPi * static_cast<float>(i) / kRings;
    const glm::vec2 normal(i % kRings == 0 ? 0 : std::sin(angle), -std::cos(angle));
    rings.push_back({normal.x / 2, normal.y / 2 + shift, normal,
                     (angle / 2 + shift + gap / 2) / (kPi / 2 + gap)});
  };
  for (int i = 0; i <= kRings / 2; ++i) add_ring(i, -gap / 2);
  // Without a gap, the two halves share the ring at the equator.
  for (int i = kRings / 2 + (gap == 0 ? 1 : 0); i <= kRings; ++i) add_ring(i, gap / 2);
  add_lathe(mesh, kSegments, rings);
}

void add_cylinder(Mesh& mesh, int segments) {
  add_lathe(mesh, segments, {{0.5F, -1, {1, 0}, 0}, {0.5F, 1, {1, 0}, 1}});
  add_lathe(mesh, segments, {{0, -1, {0, -1}}, {0.5F, -1, {0, -1}}}, true);
  add_lathe(mesh, segments, {{0.5F, 1, {0, 1}}, {0, 1, {0, 1}}}, true);
}

// Like `add_capsule`, but blown up from a cube with 8×8 cells a side, as Unity's are. Each side is
// added in quarters, so that the seam of the UVs and the equator lie between grids.
void add_cube_capsule(Mesh& mesh, float gap) {
  constexpr int kCells = 4;  // Along a quarter's side.
  const auto v_at = [&](float from_below, float shift) {
    return (from_below / 2 + shift + gap / 2) / (kPi / 2 + gap);
  };
  // Angles are spread evenly, and a side's edge is exact, so that neighbouring sides meet.
  const auto spread = [](int cell) {
    return std::abs(cell) == kCells ? static_cast<float>(cell) / kCells
                                    : std::tan(static_cast<float>(cell) / kCells * kPi / 4);
  };
  for (const auto& side : kCubeSides) {
    const auto on_cube = [&](glm::ivec2 cell) {
      return glm::cross(side.second, side.first) + side.first * spread(cell.x) +
             side.second * spread(cell.y);
    };
    for (const glm::ivec2 first :
         {glm::ivec2(0, 0), {-kCells, 0}, {0, -kCells}, {-kCells, -kCells}}) {
      const glm::vec3 middle = on_cube(first + kCells / 2);
      const float shift = std::copysign(gap / 2, middle.y);
      add_grid(mesh, kCells, kCells, [&](int column, int row) {
        const glm::vec3 normal = glm::normalize(on_cube(first + glm::ivec2(column, row)));
        const glm::vec3 around = normal.x == 0 && normal.z == 0 ? middle : normal;
        const float half_turns = std::atan2(std::abs(around.x), around.z) / kPi;
        return Point{normal / 2.0F + glm::vec3(0, shift, 0),
                     normal,
                     {middle.x < 0 ? half_turns / 2 : 1 - half_turns / 2,
                      v_at(std::acos(-normal.y), shift)}};
      });
    }
  }
  if (gap > 0) {
    add_lathe(mesh, kSegments,
              {{0.5F, -gap / 2, {1, 0}, v_at(kPi / 2, -gap / 2)},
               {0.5F, gap / 2, {1, 0}, v_at(kPi / 2, gap / 2)}});
  }
  weld_vertices(mesh);
}

using Primitives = std::map<std::string, std::shared_ptr<const Mesh>>;

Primitives completed(std::map<std::string, Mesh> meshes) {
  Primitives shared;
  for (auto& [name, mesh] : meshes) {
    complete_mesh(mesh);
    shared[name] = std::make_shared<Mesh>(std::move(mesh));
  }
  return shared;
}

Primitives make_primitives() {
  std::map<std::string, Mesh> meshes;
  add_face(meshes["quad"], {}, kX, kY, 1);
  add_face(meshes["plane"], {}, -kX, -kZ, 10);
  for (const auto& [right, up] : kCubeSides)
    add_face(meshes["cube"], glm::cross(up, right) / 2.0F, right, up, 1);
  add_capsule(meshes["sphere"], 0);
  add_capsule(meshes["capsule"], 1);
  add_cylinder(meshes["cylinder"], kSegments);
  return completed(std::move(meshes));
}

Primitives make_unity_primitives() {
  constexpr int kCylinderSegments = 20;
  std::map<std::string, Mesh> meshes;
  add_cube_capsule(meshes["sphere"], 0);
  add_cube_capsule(meshes["capsule"], 1);
  add_cylinder(meshes["cylinder"], kCylinderSegments);
  weld_vertices(meshes["cylinder"]);
  return completed(std::move(meshes));
}

}  // namespace

std::shared_ptr<const Mesh> primitive_mesh(std::string_view name) {
  static const auto kPrimitives = make_primitives();
  const auto found = kPrimitives.find(lower(name));
  return found == kPrimitives.end() ? nullptr : found->second;
}

std::shared_ptr<const Mesh> unity_primitive_mesh(std::string_view name) {
  static const auto kPrimitives = make_unity_primitives();
  const auto found = kPrimitives.find(lower(name));
  return found == kPrimitives.end() ? primitive_mesh(name) : found->second;
}

}  // namespace impasto
