#include "colliders.h"

#include <algorithm>

namespace impasto {
namespace {

// Möller and Trumbore's test (1997), for front faces only.
std::optional<Hit> hit_on(const Colliders::Triangle& corners, const glm::vec3& from,
                          const glm::vec3& way) {
  constexpr float kOverlap = 1e-4F;  // So that nothing slips between two triangles.
  const glm::vec3 a = corners[1] - corners[0], b = corners[2] - corners[0];
  const glm::vec3 normal = glm::cross(a, b);
  const float facing = -glm::dot(way, normal);
  if (!(facing > 0)) return {};
  const glm::vec3 offset = from - corners[0];
  const glm::vec3 turned = glm::cross(offset, way);
  const float share = glm::dot(offset, normal) / facing;
  const float u = glm::dot(b, turned) / facing, v = -glm::dot(a, turned) / facing;
  if (share < 0 || share > 1 || u < -kOverlap || v < -kOverlap || u + v > 1 + kOverlap) return {};
  return Hit{share, glm::normalize(normal)};
}

}  // namespace

Colliders::Colliders(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
  std::erase_if(triangles_,
                [](const Triangle& t) { return !std::isfinite(glm::length(t[0] + t[1] + t[2])); });
  build(0, triangles_.size());
}

void Colliders::build(std::size_t first, std::size_t count) {
  constexpr std::size_t kLeaf = 4;
  const std::span<Triangle> own(triangles_.data() + first, count);
  const std::size_t index = boxes_.size();
  Bounds bounds;
  for (const Triangle& triangle : own) {
    for (const glm::vec3& corner : triangle) bounds.add(corner);
  }
  boxes_.push_back({bounds, first, count <= kLeaf ? count : 0});
  if (count > kLeaf) {
    const glm::vec3 size = bounds.high - bounds.low;
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, {}, [&](const Triangle& t) {
      return t[0][axis] + t[1][axis] + t[2][axis];
    });
    build(first, count / 2);
    build(first + count / 2, count - count / 2);
  }
  boxes_[index].after = boxes_.size();
}

std::optional<Hit> Colliders::first_hit(const glm::vec3& from, const glm::vec3& to) const {
  const glm::vec3 low = glm::min(from, to), high = glm::max(from, to);
  std::optional<Hit> nearest;
  for (std::size_t i = 0; i < boxes_.size();) {
    const Box& box = boxes_[i];
    if (glm::any(glm::lessThan(high, box.bounds.low)) ||
        glm::any(glm::greaterThan(low, box.bounds.high))) {
      i = box.after;
      continue;
    }
    for (const Triangle& triangle : std::span(triangles_).subspan(box.first, box.count)) {
      const std::optional<Hit> hit = hit_on(triangle, from, to - from);
      if (hit && (!nearest || hit->share < nearest->share)) nearest = hit;
    }
    ++i;
  }
  return nearest;
}

}  // namespace impasto
