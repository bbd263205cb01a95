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

/// A patch's size packs its numbers of triangles and points, as hull.comp reports them; 0 is
/// culled.
constexpr std::uint32_t points_in(std::uint32_t patch_size) {
  return patch_size & ((1U << layout::kTrianglesShift) - 1);
}
/// The triangles to reserve for a patch. A culled patch keeps room for one, so that it has a slot
/// and its hull stage runs with that slot's batch.
constexpr std::uint32_t room_in(std::uint32_t patch_size) {
  return patch_size == 0 ? 1 : patch_size >> layout::kTrianglesShift;
}

/// What each earlier stage must process to fill a range of a draw's slots. Where the program lacks
/// a stage, the ranges on both sides of that stage are the same.
struct Sources {
  Range invocations;  ///< Of the geometry stage.
  Range assembled;    ///< The primitives that those invocations take.
  Range primitives;   ///< Of the mesh; counting on through its instances.
};

/// Maps one draw's slots back to the primitives of its mesh.
class Amplification {
 public:
  Amplification() = default;
  /// For a tessellated draw, `patch_sizes` has the size of each patch. It must outlive this.
  Amplification(const Draw& draw, std::span<const std::uint32_t> patch_sizes);

  std::uint64_t slots() const { return assembled_ * instances_ * slots_each_; }
  std::uint32_t instances() const { return instances_; }
  /// The slots of one invocation of the geometry stage; 1 without that stage.
  std::uint32_t slots_each() const { return slots_each_; }
  Sources sources_of(Range slots) const;

  std::span<const std::uint32_t> patch_sizes() const { return patch_sizes_; }
  /// The triangles that these patches have room for, and their points.
  Range triangles_of(Range patches) const;
  std::uint32_t points_of(Range patches) const;
  /// The triangles that tessellation makes, not counting the room kept in culled patches.
  std::uint64_t tessellated() const;

 private:
  std::uint64_t assembled_ = 0;
  std::uint32_t instances_ = 1, slots_each_ = 1;
  std::span<const std::uint32_t> patch_sizes_;
  /// Running totals: an entry for each patch, and one for the end.
  std::vector<std::uint32_t> triangles_before_, points_before_;
};

}  // namespace impasto::pipeline
