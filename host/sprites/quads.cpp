#include "quads.h"

#include "color.h"

namespace impasto {

void add_vertex(Mesh& mesh, glm::vec2 position, glm::vec2 uv) {
  mesh[Attribute::Position].emplace_back(position, 0, 1);
  mesh[Attribute::Uv0].emplace_back(uv, 0, 0);
  mesh[Attribute::Color].emplace_back(1);
}

void add_quad(Mesh& mesh, const Area& place, const Area& uv) {
  const std::uint32_t first = mesh.vertex_count();
  // Each corner is taken as it is given, so that neighbouring quads meet exactly.
  for (const glm::bvec2 high : {glm::bvec2(0, 0), {0, 1}, {1, 1}, {1, 0}})
    add_vertex(mesh, glm::mix(place.low, place.high, high), glm::mix(uv.low, uv.high, high));
  for (const std::uint32_t corner : {0, 1, 2, 2, 3, 0}) mesh.indices.push_back(first + corner);
}

void tint(Mesh& mesh, const glm::vec4& color) {
  for (glm::vec4& own : mesh[Attribute::Color]) {
    for (int c = 0; c < 4; ++c) own[c] = static_cast<float>(to_unorm8(own[c] * color[c])) / 255;
  }
}

void finish_flat_mesh(Mesh& mesh, bool linear) {
  mesh[Attribute::Normal].assign(mesh.vertex_count(), {0, 0, -1, 1});
  mesh[Attribute::Tangent].assign(mesh.vertex_count(), {1, 0, 0, -1});
  for (glm::vec4& color : mesh[Attribute::Color]) color = in_color_space(color, linear);
}

}  // namespace impasto
