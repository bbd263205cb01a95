#include "shapes.h"

#include <algorithm>

namespace impasto {
namespace {

using ShapeKind = ShapeModule::Kind;

// A place from 0 to 1 along an arc or an edge.
float swept(const Sweep& sweep, Random& random, double clock, float share_of_burst) {
  const double travelled = clock * sweep.speed;
  float place = random.unit();
  switch (sweep.mode) {
    case Sweep::Mode::Random: break;
    case Sweep::Mode::Loop: place = static_cast<float>(glm::fract(travelled)); break;
    case Sweep::Mode::PingPong:
      place = static_cast<float>(1 - std::abs(2 * glm::fract(travelled / 2) - 1));
      break;
    case Sweep::Mode::BurstSpread: place = share_of_burst; break;
  }
  return sweep.spread > 0 ? std::floor(place / sweep.spread) * sweep.spread : place;
}

// A share of the radius, spread evenly over the outer part of a disc or of a ball.
float radial(const ShapeModule& shape, Random& random, float dimensions) {
  return std::pow(glm::mix(std::pow(1 - shape.thickness, dimensions), 1.0F, random.unit()),
                  1 / dimensions);
}

// A point of the unit cube, with `fixed_axes` of its coordinates moved to a side.
glm::vec3 on_box(const ShapeModule& shape, Random& random, int fixed_axes) {
  glm::vec3 point = random.in_cube() - 0.5F;
  const auto first = static_cast<int>(random.bits() % 3);
  for (int i = 0; i < fixed_axes; ++i) {
    const int axis = (first + i) % 3;
    point[axis] = std::copysign((1 - shape.box_thickness[axis] * random.unit()) / 2, point[axis]);
  }
  return point;
}

Start on_mesh(const ShapeModule& shape, Random& random, float place) {
  if (!shape.mesh) return {};
  const Mesh& mesh = *shape.mesh;
  const auto pick = [&](std::size_t count) {
    return std::min(static_cast<std::size_t>(place * static_cast<float>(count)), count - 1);
  };
  std::array<std::uint32_t, 3> corners{};
  glm::vec3 weights(1, 0, 0);
  if (shape.kind == ShapeKind::MeshVertices) {
    corners.fill(pick(mesh.vertex_count()));
  } else if (shape.kind == ShapeKind::MeshEdges) {
    const std::size_t edge = pick(mesh.indices.size());
    corners = {mesh.indices[edge], mesh.indices[edge - edge % 3 + (edge + 1) % 3], 0};
    weights.x = 1 - (weights.y = random.unit());
  } else {
    const std::size_t triangle = std::lower_bound(shape.areas.begin(), shape.areas.end() - 1,
                                                  random.unit() * shape.areas.back()) -
                                 shape.areas.begin();
    std::copy_n(&mesh.indices[3 * triangle], 3, corners.begin());
    const float root = std::sqrt(random.unit()), along = random.unit();
    weights = {1 - root, root * along, root * (1 - along)};
  }
  const auto blended = [&](Attribute attribute) {
    const std::vector<glm::vec4>& values = mesh[attribute];
    if (values.empty()) return default_value(attribute);
    return values[corners[0]] * weights.x + values[corners[1]] * weights.y +
           values[corners[2]] * weights.z;
  };
  const glm::vec3 normal = unit_or(blended(Attribute::Normal), {0, 0, 1});
  return {glm::vec3(blended(Attribute::Position)) + normal * shape.normal_offset, normal,
          shape.uses_mesh_colors ? blended(Attribute::Color) : glm::vec4(1)};
}

// In the shape's own space.
Start on_shape(const ShapeModule& shape, Random& random, float place) {
  const glm::vec3 outwards(std::cos(place * shape.arc), std::sin(place * shape.arc), 0);
  const glm::vec3 ahead(0, 0, 1);
  switch (shape.kind) {
    case ShapeKind::Point: return {};
    case ShapeKind::Sphere:
    case ShapeKind::Hemisphere: {
      const float z = shape.kind == ShapeKind::Sphere ? random.unit() * 2 - 1 : random.unit();
      const glm::vec3 direction = outwards * std::sqrt(1 - z * z) + ahead * z;
      return {direction * shape.radius * radial(shape, random, 3), direction};
    }
    case ShapeKind::Cone:
    case ShapeKind::ConeVolume: {
      const glm::vec3 on_base = outwards * radial(shape, random, 2);
      const glm::vec3 direction =
          unit_or(on_base * std::sin(shape.angle) + ahead * std::cos(shape.angle), ahead);
      const float along = shape.kind == ShapeKind::ConeVolume ? shape.length * random.unit() : 0;
      return {on_base * shape.radius + direction * along, direction};
    }
    case ShapeKind::Box: return {on_box(shape, random, 0)};
    case ShapeKind::BoxShell: return {on_box(shape, random, 1)};
    case ShapeKind::BoxEdge: return {on_box(shape, random, 2)};
    case ShapeKind::Rectangle: return {on_box(shape, random, 0) * glm::vec3(1, 1, 0)};
    case ShapeKind::Circle: return {outwards * shape.radius * radial(shape, random, 2), outwards};
    case ShapeKind::Edge: return {{(2 * place - 1) * shape.radius, 0, 0}, {0, 1, 0}};
    case ShapeKind::Donut: {
      const float around = random.unit() * kTurn;
      const glm::vec3 direction = outwards * std::cos(around) + ahead * std::sin(around);
      return {outwards * shape.radius + direction * shape.donut_radius * radial(shape, random, 2),
              direction};
    }
    default: return on_mesh(shape, random, place);
  }
}

}  // namespace

Start start_on(const ShapeModule& shape, Random random, double clock, float share_of_burst) {
  Start start = on_shape(shape, random, swept(shape.sweep, random, clock, share_of_burst));
  start.direction = glm::mix(start.direction, random.direction(), shape.random_direction);
  start.direction = glm::mix(start.direction, unit_or(start.position, start.direction),
                             shape.spherical_direction);
  const glm::vec3 scatter = random.direction();
  start.position += scatter * shape.random_position * random.unit();
  start.position = shape.transform * glm::vec4(start.position, 1);
  // A scale bends the direction, unless it is so flat as to leave none.
  start.direction = unit_or(glm::mat3(shape.transform) * start.direction, {0, 0, 1});
  return start;
}

void set_shape_mesh(ShapeModule& shape, std::shared_ptr<const Mesh> mesh) {
  if (mesh->topology != Topology::Triangles || mesh->indices.empty()) return;
  float total = 0;
  for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
    const auto corner = [&](std::size_t c) {
      return glm::vec3((*mesh)[Attribute::Position][mesh->indices[i + c]]);
    };
    shape.areas.push_back(total +=
                          glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))));
  }
  shape.mesh = std::move(mesh);
}

}  // namespace impasto
