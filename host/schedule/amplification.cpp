#include "amplification.h"

#include <algorithm>

#include "compiled.h"

namespace impasto::pipeline {

Amplification::Amplification(const Draw& draw, std::span<const std::uint32_t> patch_sizes)
    : assembled_(std::uint64_t{draw.mesh->primitive_count()} * draw.instances),
      patch_sizes_(patch_sizes) {
  if (const std::optional<Geometry>& geometry = draw.program->geometry) {
    const std::uint32_t corners = corners_of(geometry->output);
    instances_ = geometry->instances;
    slots_each_ = std::max(geometry->max_vertices, corners) - corners + 1;
  }
  if (!draw.program->tessellation) return;
  assembled_ = 0;
  triangles_before_ = points_before_ = {0};
  for (const std::uint32_t size : patch_sizes) {
    assembled_ += room_in(size);
    triangles_before_.push_back(triangles_before_.back() + room_in(size));
    points_before_.push_back(points_before_.back() + points_in(size));
  }
}

Sources Amplification::sources_of(Range slots) const {
  const auto divided = [](Range range, std::uint32_t each) {
    return Range{range.first / each, (range.end - 1) / each + 1};
  };
  const Range invocations = divided(slots, slots_each_);
  const Range assembled = divided(invocations, instances_);
  if (patch_sizes_.empty()) return {invocations, assembled, assembled};
  const auto patch_after = [&](std::uint32_t triangle) {
    return static_cast<std::uint32_t>(std::ranges::upper_bound(triangles_before_, triangle) -
                                      triangles_before_.begin());
  };
  return {
      invocations, assembled, {patch_after(assembled.first) - 1, patch_after(assembled.end - 1)}};
}

Range Amplification::triangles_of(Range patches) const {
  return {triangles_before_[patches.first], triangles_before_[patches.end]};
}

std::uint32_t Amplification::points_of(Range patches) const {
  return points_before_[patches.end] - points_before_[patches.first];
}

std::uint64_t Amplification::tessellated() const {
  return patch_sizes_.empty() ? 0 : assembled_ - std::ranges::count(patch_sizes_, 0U);
}

}  // namespace impasto::pipeline
