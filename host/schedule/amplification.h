// How a draw's primitives multiply on their way to the slots of a batch.
//
// Patches become triangles; each triangle, or other primitive, becomes invocations of the geometry
// stage; and each of those takes a slot for every primitive that it may emit.
#pragma once

#include <span>
#include <vector>

#include "impasto/frame.h"
#include "layout.h"

namespace impasto::pipeline {

/// The end is exclusive.
struct Range {
  std::uint32_t first = 0, end = 0;
  std::uint32_t size() const { return end - first; }
};

constexpr std::uint32_t points_in(std::uint32_t patch_size) {
  return patch_size & ((1U << layout::kTrianglesShift) - 1);
}
/// A culled patch keeps room for one triangle, so that some slot always leads to it.
constexpr std::uint32_t room_in(std::uint32_t patch_size) {
  return patch_size == 0 ? 1 : patch_size >> layout::kTrianglesShift;
}

/// All that some of a draw's slots depend on. A stage that is missing passes its range on.
struct Sources {
  Range invocations;  ///< Of the geometry stage.
  Range assembled;    ///< The primitives that those take.
  Range primitives;   ///< Of the mesh.
};

class Amplification {
 public:
  Amplification() = default;
  /// `patch_sizes` has one for each primitive of a draw that is tessellated, and must outlive this.
  Amplification(const Draw& draw, std::span<const std::uint32_t> patch_sizes);

  std::uint64_t slots() const { return assembled_ * instances_ * slots_each_; }
  std::uint32_t instances() const { return instances_; }
  std::uint32_t slots_each() const { return slots_each_; }
  Sources sources_of(Range slots) const;

  std::span<const std::uint32_t> patch_sizes() const { return patch_sizes_; }
  /// The triangles that these patches have room for, and their points.
  Range triangles_of(Range patches) const;
  std::uint32_t points_of(Range patches) const;
  /// Without the room in culled patches.
  std::uint64_t tessellated() const;

 private:
  std::uint64_t assembled_ = 0;
  std::uint32_t instances_ = 1, slots_each_ = 1;
  std::span<const std::uint32_t> patch_sizes_;
  std::vector<std::uint32_t> triangles_before_, points_before_;  ///< Each patch, and the end.
};

}  // namespace impasto::pipeline
