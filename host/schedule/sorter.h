// Puts logged fragments in order of depth at each pixel, and notes which draws were out of order.
// It chooses the order; repaint.comp does the blending.
#pragma once

#include <unordered_map>

#include "fragment_log.h"

namespace impasto::pipeline {

/// A pixel whose colour may change, and its range of `Repaints::links`.
struct Repaint {
  glm::uvec2 pixel;
  std::array<std::uint32_t, 2> start_color;
  std::uint32_t first, end;
};

struct Repaints {
  std::vector<Repaint> pixels;       ///< By row, from the bottom.
  std::vector<std::uint32_t> links;  ///< Places in the log, plus one.
};

/// One serves one run of a frame.
class Sorter {
 public:
  explicit Sorter(const RunPlan& plan);

  /// Takes the target as it stands before a sorted stretch. Its depth is the opaque depth, but
  /// where an earlier stretch wrote it.
  void begin(Capture target);
  Repaints sort(std::span<const LoggedFragment> log, const Box& box);
  const std::vector<SortConflict>& conflicts() const { return conflicts_; }
  /// As `DrawResult::painted`.
  std::uint64_t painted(std::size_t draw) const { return painted_[draw]; }

 private:
  /// Blends of one kind, other than `Ordered`, can swap places.
  enum class Kind : std::uint8_t { Ordered, Sum, Difference, Product, Least, Greatest };
  struct Rules {
    const RenderState* state;
    std::uint32_t group;
    Kind kind;
    bool primed;  ///< Its group has a colourless draw that writes depth.
  };
  struct Entry {
    std::uint32_t link, depth;
    std::uint32_t draw : 29, passed : 1, inert : 1, covers : 1;
  };
  /// One draw's neighbouring fragments at a pixel.
  struct Layer {
    std::uint32_t draw, nearest, farthest;
  };

  static Kind kind_of(const BlendState& blend);
  std::span<Entry> retest(std::span<Entry> entries, std::uint32_t pixel);
  static void excuse_covered(std::span<Entry> entries);
  void find_inversions(std::span<const Entry> entries, std::uint32_t pixel);
  void note(std::uint32_t pixel, std::uint32_t earlier, std::uint32_t later);

  std::vector<Rules> rules_;  ///< By draw.
  Capture start_;
  std::vector<std::uint32_t> opaque_depth_;
  std::vector<std::uint32_t> depth_writer_;   ///< By pixel: the last draw to write it.
  std::vector<std::uint32_t> written_depth_;  ///< And what that wrote.
  std::unordered_map<std::uint64_t, std::uint32_t> primes_;  ///< Depth, by group and pixel.
  // For the pixel at hand.
  std::vector<Layer> layers_;
  bool out_of_order_ = false;

  std::vector<SortConflict> conflicts_;
  std::vector<std::uint64_t> painted_;
};

}  // namespace impasto::pipeline
