// The results of drawing a frame, read back from the device: its pixels and its fragment counts.
// Rows run from the top; (0, 0) is the top left.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "impasto/frame.h"

namespace impasto {

/// The kinds of fragment that are counted. docs/reports.md defines each one.
enum class Counter : std::uint8_t {
  Rasterized,
  StencilFailed,
  DepthFailed,
  Discarded,
  Passed,
  Shaded,
  Blended,
  Unchanged,
  Hidden,
  ShadedTbdr,
  Quads,
  SamplesPassed
};

/// The names in reports, in the order of `Counter`.
inline constexpr std::array<std::string_view, 12> kCounterNames = {
    "rasterized", "stencil_failed", "depth_failed", "discarded",   "passed", "shaded",
    "blended",    "unchanged",      "hidden",       "shaded_tbdr", "quads",  "samples_passed"};
inline constexpr std::size_t kCounterCount = kCounterNames.size();
/// The counters that are also kept for each pixel: those before `Quads`.
inline constexpr std::size_t kPixelCounterCount = kCounterCount - 2;
/// The counters that `Counting::Basic` fills in: `Rasterized` to `Shaded`; and `SamplesPassed`.
inline constexpr std::size_t kBasicCounterCount = 6;

constexpr std::string_view name_of(Counter counter) {
  return kCounterNames.at(static_cast<std::size_t>(counter));
}

/// An array that a `Counter` can index.
template <typename T>
struct PerCounter : std::array<T, kCounterCount> {
  using std::array<T, kCounterCount>::operator[];
  T& operator[](Counter c) { return (*this)[static_cast<std::size_t>(c)]; }
  const T& operator[](Counter c) const { return (*this)[static_cast<std::size_t>(c)]; }
};
using Counts = PerCounter<std::uint64_t>;

/// How a draw's fragments reached the target. `InPlace` and `Lists` are the two forms of the atomic
/// path; docs/pipeline.md describes them.
enum class MergeMethod : std::uint8_t { Native, Tiled, InPlace, Lists };

/// A draw's points, lines, triangles or patches, stage by stage. docs/reports.md defines each.
struct PrimitiveCounts {
  std::uint64_t input = 0, tessellated = 0, emitted = 0, culled = 0, clipped = 0, rasterized = 0;
  bool operator==(const PrimitiveCounts&) const = default;
};

struct DrawResult {
  MergeMethod merge = MergeMethod::Native;
  /// Zero unless counted. The native backend counts only `SamplesPassed`, and with one sample
  /// `Passed`.
  Counts counts{};
  /// Triangles dropped for a NaN or infinite position. Only the compute backend can tell.
  std::uint32_t invalid_triangles = 0;
  PrimitiveCounts primitives;  ///< Zero unless the compute backend counted all.
  /// Whether a geometry shader appended more than its `maxvertexcount`, and so lost vertices. Only
  /// the compute backend can tell.
  bool emitted_too_many = false;
  /// For a draw with one of `RenderOptions::sort_groups`: its fragments that passed with a colour
  /// that is not clear.
  std::uint64_t painted = 0;
};

/// What became of one fragment.
enum class Outcome : std::uint8_t { Passed, StencilFailed, DepthFailed, Discarded };

/// The name of the counter that the outcome adds to. Each failure has its counter's number.
constexpr std::string_view name_of(Outcome outcome) {
  return outcome == Outcome::Passed ? name_of(Counter::Passed)
                                    : name_of(static_cast<Counter>(outcome));
}

/// What a target holds at one pixel.
struct StoredPixel {
  glm::vec4 color{0};  ///< 0 to 255 for an 8-bit target; the stored values for RGBA16F.
  std::uint32_t depth = 0;
  std::uint8_t stencil = 0;
  bool operator==(const StoredPixel&) const = default;
};

/// One fragment in a pixel's history. Depths have 24 bits, and 0 is near.
struct FragmentRecord {
  std::uint32_t draw = 0;       ///< An index into `Frame::draws`.
  std::uint32_t primitive = 0;  ///< The mesh's triangle, line, point or patch that it came from.
  bool front = true;            ///< Whether its primitive faces the viewer.
  Outcome outcome = Outcome::Passed;
  std::uint32_t depth = 0;
  std::optional<glm::vec4> source;  ///< What the shader gave, if the fragment counts as shaded.
  StoredPixel before, after;        ///< The pixel on either side of this fragment.
  /// With several samples a fragment has a record for each that it covers, and this says which.
  std::optional<std::uint8_t> sample;
  std::uint32_t instance = 0;  ///< Among those of its draw.
  bool operator==(const FragmentRecord&) const = default;
};

/// At this pixel, the later draw was blended over, or hidden by, a nearer part of the earlier one.
struct SortConflict {
  std::uint32_t pixel = 0;               ///< As `Capture::index` gives it.
  std::uint32_t earlier = 0, later = 0;  ///< Indices into `Frame::draws`.
  bool operator==(const SortConflict&) const = default;
};

/// The pixels of one 4×4 block that a draw's triangles cover. A draw may list a block again.
struct CoveredBlock {
  std::uint32_t draw = 0;
  int left = 0, bottom = 0;  ///< Its pixel at the bottom left.
  std::uint16_t pixels = 0;  ///< Bit 4 × j + i is pixel (left + i, bottom − j).
};

/// The frame's output after a run, and what was counted on the way. It owns all its data. Of
/// several samples it has the mean colour, and the depth and stencil of sample 0.
struct Capture {
  int width = 0, height = 0;
  ColorFormat format = ColorFormat::Rgba8;
  std::string renderer;              ///< The driver's name for the device.
  std::vector<std::uint8_t> color;   ///< RGBA as stored: four bytes, or four halves, a pixel.
  std::vector<std::uint32_t> depth;  ///< 24 bits; 0 is near.
  std::vector<std::uint8_t> stencil;
  PerCounter<std::vector<std::uint32_t>> counts;  ///< For each pixel; empty unless counted.
  std::vector<DrawResult> draws;        ///< One for each of `Frame::draws`, whatever its target.
  std::vector<FragmentRecord> history;  ///< Of `RenderOptions::watched_pixel`, in merge order.
  std::vector<SortConflict> conflicts;  ///< What `RenderOptions::sort_groups` put right.
  /// If the device failed its self-test: what differed, and how this was drawn instead.
  std::string fallback;
  std::vector<CoveredBlock> coverage;  ///< See `RenderOptions::coverage_blocks`; in no order.

  std::size_t pixel_count() const { return depth.size(); }
  std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }
  /// The stored colour as floats. sRGB values stay encoded.
  glm::vec4 color_at(std::size_t pixel) const;
  StoredPixel stored_at(std::size_t pixel) const;
  /// Whether every pixel has the same red, green and blue.
  bool is_flat() const;
};

}  // namespace impasto
