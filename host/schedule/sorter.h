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

/// Keeps state from one sorted stretch to the next, so each execution of a frame needs a new one.
class Sorter {
 public:
  explicit Sorter(const RunPlan& plan);

  /// Takes the target as it stands before a sorted stretch. Its depth counts as that of opaque
  /// geometry, except where an earlier stretch wrote it.
  void begin(Capture target);
  /// Takes the fragments logged in `box`, and returns the pixels to blend again, far to near.
  Repaints sort(std::span<const LoggedFragment> log, const Box& box);
  const std::vector<SortConflict>& conflicts() const { return conflicts_; }
  /// As `DrawResult::painted`.
  std::uint64_t painted(std::size_t draw) const { return painted_[draw]; }

 private:
  /// Fragments whose blends are of one kind, other than `Ordered`, give the same colour in any
  /// order.
  enum class Kind : std::uint8_t { Ordered, Sum, Difference, Product, Least, Greatest };
  struct Rules {
    const RenderState* state;
    std::uint32_t group;
    Kind kind;
    bool has_prepass;  ///< Its group has a colourless draw that writes depth.
  };
  /// A logged fragment. An inert one changes no colour that shows, and one that covers hides all
  /// the colour beneath it.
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
  /// Records that two draws conflict at the pixel, which must then be repainted.
  void note(std::uint32_t pixel, std::uint32_t earlier, std::uint32_t later);

  std::vector<Rules> rules_;  ///< By draw.
  Capture start_;
  std::vector<std::uint32_t> opaque_depth_;
  std::vector<std::uint32_t> depth_writer_;   ///< By pixel: the last sorted draw to write depth.
  std::vector<std::uint32_t> written_depth_;  ///< By pixel: the depth that it wrote.
  /// The depth that a group's colourless draws left at a pixel, by group << 32 | pixel.
  std::unordered_map<std::uint64_t, std::uint32_t> prepass_depths_;
  // For the pixel at hand.
  std::vector<Layer> layers_;
  bool out_of_order_ = false;

  std::vector<SortConflict> conflicts_;
  std::vector<std::uint64_t> painted_;
};

}  // namespace impasto::pipeline
