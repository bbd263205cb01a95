// Questions about a frame that are answered by drawing it, often more than once.
#pragma once

#include <functional>
#include <span>

#include "impasto/analysis.h"
#include "impasto/renderer.h"

namespace impasto {

/// The frame as it stands after one of its draws. Throws `Error` if there is no such draw.
Frame until_draw(const Frame& frame, std::size_t last);

/// `history` holds every fragment at the pixel. The capture's other pixels may be unfinished.
Capture trace_pixel(Renderer& renderer, const Frame& frame, glm::ivec2 pixel);

/// A capture whose counts for pixels hold one object's fragments alone. Throws `Error` if no draw
/// to the camera has that name.
Capture count_object(Renderer& renderer, const Frame& frame, const std::string& object);

struct SortPair {
  std::array<std::string, 2> objects;  ///< In the order of their draws.
  std::uint64_t pixels = 0;
  bool same_object = false;  ///< Two objects may have one name.
};

struct SortErrors {
  Capture sorted;          ///< With the transparent objects merged far to near at each pixel.
  std::vector<bool> mask;  ///< Where that changes red, green or blue by over 2/255.
  std::uint64_t pixels = 0;
  std::vector<SortPair> pairs;  ///< The most pixels first. A pixel may be in several.
  /// By draw: the fragments that passed with a clear colour, as a sprite's empty margin has. Only
  /// the sorted draws have any.
  std::vector<std::uint64_t> clear_fragments;
};

/// `drawn` is the frame's own capture. docs/explain.md gives the rules.
SortErrors find_sort_errors(Renderer& renderer, const Frame& frame, const Capture& drawn);

enum class Change : std::uint8_t { DepthPrepass, SortOpaque, CullBackFaces, DropUnchanged };

inline constexpr std::array<std::string_view, 4> kChangeNames = {
    "depth-prepass", "sort-opaque", "cull-back-faces", "drop-unchanged"};

struct WhatIf {
  Change change = Change::DepthPrepass;
  std::uint64_t shaded = 0;
  std::uint64_t changed_pixels = 0;  ///< In any bit of red, green or blue.
};

/// `drawn` is the frame's own capture, with all the counters.
WhatIf try_change(Renderer& renderer, const Frame& frame, const Capture& drawn, Change change);

struct Moment {
  float time = 0;
  Totals totals;
  std::vector<LeftOut> left_out;
};

std::vector<Moment> sweep(Renderer& renderer, std::span<const float> times,
                          const std::function<Frame(float time)>& frame_at,
                          const Progress& progress = {}, Counting count = Counting::Basic);

/// The earliest of those that shade the most. There must be one.
const Moment& worst_moment(std::span<const Moment> moments);

struct AnalysisOptions {
  MergePath merge = MergePath::Auto;  ///< For the counts.
  bool redraw = true;                 ///< Find sort errors and try the what-ifs.
  bool time_native = false;
  Progress progress;
};

struct Limit {
  std::string name;  ///< One of `named_totals`.
  double max = 0, value = 0;
  bool incomplete = false;  ///< Something was left out, so `value` is only a lower bound.
  bool met() const { return value <= max && !incomplete; }
};

struct Analysis {
  Capture capture;
  Totals totals;
  std::optional<SortErrors> sort_errors;
  std::vector<WhatIf> what_ifs;
  std::vector<double> native_ms;  ///< Measured, by draw, if asked for.
  Diagnostics findings;
  /// These two are the caller's to fill in, and appear in reports.
  std::vector<Moment> moments;
  std::vector<Limit> budgets;
};

Analysis analyze(Renderer& renderer, const Frame& frame, const AnalysisOptions& options = {});

/// Whether it changes at most 0.1% of the pixels.
bool keeps_picture(const WhatIf& what_if, const Capture& drawn);

/// The one that saves the most and keeps the picture; null if none does both.
const WhatIf* best_what_if(const Analysis& analysis);

}  // namespace impasto
