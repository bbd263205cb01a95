// Groups a frame's draws into runs: neighbours that one chain of dispatches can merge together.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "amplification.h"
#include "impasto/renderer.h"
#include "kernel_source.h"
#include "materials.h"

namespace impasto::pipeline {

/// Pixels in window coordinates, with y running up. The ends are exclusive.
struct Box {
  std::uint32_t x0 = 0, y0 = 0, x1 = 0, y1 = 0;
  bool empty() const { return x0 >= x1 || y0 >= y1; }
  std::uint64_t area() const { return empty() ? 0 : std::uint64_t{x1 - x0} * (y1 - y0); }
  /// The 2×2 quads that it touches.
  std::uint64_t quads() const {
    return empty() ? 0 : std::uint64_t{(x1 + 1) / 2 - x0 / 2} * ((y1 + 1) / 2 - y0 / 2);
  }
  /// Splits the longer side between two quads. It must touch more than one.
  std::array<Box, 2> halves() const;
  /// The intersection of the two boxes.
  Box intersection(const Box& other) const;
  bool operator==(const Box&) const = default;
};

/// How a run's fragments are merged. docs/pipeline.md says why each method keeps their order.
enum class Method : std::uint8_t {
  Deferred,  ///< Tiled: visibility first, then one shading of each pixel.
  Ordered,   ///< Tiled: every fragment is shaded and merged in turn.
  Nearest,   ///< Atomic: the best depth, then the winner of ties, then one shading.
  Mixed,     ///< `Nearest` for the small triangles, and `Deferred` for the others.
  InPlace,   ///< Atomic: compare-and-swap, for stencil counting and order-free blends.
  Cover,     ///< Tiled: nothing is merged, and the pixels of each draw are listed.
  Lists,     ///< Atomic: per-pixel lists, merged in order.
};

struct Run {
  Method method = Method::Ordered;
  std::uint32_t first_draw = 0, end_draw = 0;
  Box box;  ///< The scissor, within the target.
  Features features;
  bool first_wins = false, far_wins = false;  ///< As in `layout::Chunk`.
  /// The materials that it shades, as indices into the plan's. Only a run that defers its shading
  /// has several.
  std::vector<std::uint32_t> materials;
  bool replaces_color = false;  ///< Some draw overwrites colour, and so can hide earlier ones.
  std::uint64_t triangles = 0;  ///< The number of slots, even those of points and lines.
  bool parallelograms =
      false;  ///< With `Nearest` or `Mixed`: the slots are lines, or points with a size.
  /// Depth only comes nearer, and a fragment behind it has no effect. So binning may drop a
  /// triangle from a tile whose every pixel is nearer.
  bool rejects_by_depth = false;
  /// And whichever fragment is nearest decides the pixel, so a later triangle may hide it too.
  bool has_occluders = false;

  bool bins() const {
    return method == Method::Deferred || method == Method::Ordered || method == Method::Mixed ||
           method == Method::Cover;
  }
  /// Whether there are so many triangles for the area that shading single pixels beats quads.
  bool has_tiny_triangles() const;
};

struct PlannedDraw {
  const Draw* draw = nullptr;
  std::uint64_t first_triangle = 0;  ///< Its first slot, counting through the whole frame.
  std::uint32_t material = 0;
  std::uint32_t run = 0;
  std::uint32_t place_of_material = 0;  ///< In its run's list.
  bool mapped = true;                   ///< Whether it adds to the counts of pixels.
  std::optional<std::uint32_t> sort_group;
  Amplification amplification;
  std::uint32_t first_patch = 0;         ///< Counting through the whole frame.
  std::vector<glm::uvec4> texture_rows;  ///< As in `DrawMaterial`.
};

struct RunPlan {
  std::vector<Material> materials;
  std::vector<Footprints> footprints;
  std::vector<PlannedDraw> draws;
  std::vector<Run> runs;
  std::uint32_t patches = 0;
  OffsetUnit offset = OffsetUnit::TwoSteps;
  Counting count = Counting::None;
  std::uint32_t coverage_blocks = 0;
  std::optional<glm::uvec2> watched;  ///< In window coordinates.
  /// The stretches of neighbouring draws whose fragments are sorted at each pixel. Each maps its
  /// first draw to one past its last.
  std::map<std::uint32_t, std::uint32_t> sorted;
};

std::uint32_t count_patches(const Frame& frame);

/// The result points into `frame` and `patch_sizes`, which has a size for each patch of the frame.
/// Throws `Error` if shaders make too many primitives.
RunPlan plan_runs(const Frame& frame, const RenderOptions& options,
                  std::span<const std::uint32_t> patch_sizes, const Tuning& tuning = {});

MergeMethod reported_method(Method method);

}  // namespace impasto::pipeline
