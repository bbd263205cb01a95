// Texture filtering: OpenGL 4.5, section 8.14.
#include <glm/glm.hpp>

#include "reference.h"

namespace impasto::reference {
namespace {

glm::dvec4 texel_at(const Texture& texture, glm::ivec2 place, int level) {
  const glm::ivec2 size(texture.width, texture.height);
  const int side = 1 << level;
  glm::dvec4 sum(0);
  for (int i = 0; i < side * side; ++i) {
    const glm::ivec2 at = ((place * side + glm::ivec2(i % side, i / side)) % size + size) % size;
    for (int c = 0; c < 4; ++c) sum[c] += texture.bytes.at((at.y * size.x + at.x) * 4 + c);
  }
  return sum / static_cast<double>(side * side);
}

}  // namespace

glm::dvec4 sample(const Texture& texture, Filter filter, glm::dvec2 uv, int level) {
  const glm::dvec2 place = uv * glm::dvec2(texture.width >> level, texture.height >> level);
  if (filter == Filter::Point) return texel_at(texture, glm::floor(place), level);
  const glm::ivec2 low = glm::floor(place - 0.5);
  const glm::dvec2 weight = glm::fract(place - 0.5);
  const auto row = [&](int y) {
    return glm::mix(texel_at(texture, {low.x, y}, level), texel_at(texture, {low.x + 1, y}, level),
                    weight.x);
  };
  return glm::mix(row(low.y), row(low.y + 1), weight.y);
}

}  // namespace impasto::reference
