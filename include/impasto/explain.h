// Questions about a frame that are answered by drawing it, often more than once.
#pragma once

#include <functional>
#include <span>

#include "impasto/analysis.h"
#include "impasto/change.h"
#include "impasto/renderer.h"

namespace impasto {

/// The frame cut off after the draw whose index is `last`. Throws `Error` if there is no such draw.
Frame until_draw(const Frame& frame, std::size_t last);

/// Draws the frame to record every fragment at one pixel, in `Capture::history`. The capture's
/// other pixels may be unfinished.
Capture trace_pixel(Renderer& renderer, const Frame& frame, glm::ivec2 pixel);

/// Throws `Error` unless some draw to the output is of `object`, or of one below it.
void check_drawn(const Frame& frame, const std::string& object);

/// A capture whose per-pixel counts hold only the fragments of `object`, and of any object named
/// `object/...`. Throws `Error` if no draw to the output has such a name.
Capture count_object(Renderer& renderer, const Frame& frame, const std::string& object);

/// Neighbouring pixels of one row. `first` is as `Capture::index` gives it.
struct PixelRun {
  std::uint32_t first = 0, length = 0;
};

/// By draw: the pixels whose centres it covers, whatever becomes of the fragments, from the top
/// left. Only the draws to the output have any. `drawn` is the frame's own counted capture.
std::vector<std::vector<PixelRun>> locate_draws(Renderer& renderer, const Frame& frame,
                                                const Capture& drawn);

/// Two objects that were blended in the wrong order, and at how many pixels.
struct SortPair {
  std::array<std::string, 2> objects;  ///< In the order of their draws.
  std::uint64_t pixels = 0;
  bool same_object = false;  ///< One object overlaps itself. Equal names do not prove that.
};

/// Where the order of the draws gives another colour than sorting each pixel's fragments would.
struct SortErrors {
  Capture sorted;          ///< With the transparent objects merged far to near at each pixel.
  std::vector<bool> mask;  ///< Where sorting changes red, green or blue by over 2/255.
  std::uint64_t pixels = 0;
  std::vector<SortPair> pairs;  ///< The most pixels first. A pixel may be in several.
  /// By draw: the fragments that passed with a clear colour, as a sprite's empty margin has. Only
  /// the sorted draws have any.
  std::vector<std::uint64_t> clear_fragments;
};

/// Draws the frame again with each pixel sorted, and compares that with `drawn`, the frame's own
/// capture. docs/explain.md gives the rules.
SortErrors find_sort_errors(Renderer& renderer, const Frame& frame, const Capture& drawn);

/// What the frame would be like with one change made.
struct WhatIf {
  Change change = Change::DepthPrepass;
  std::uint64_t shaded = 0;          ///< The changed frame's total, not the saving.
  std::uint64_t changed_pixels = 0;  ///< In any bit of red, green or blue.
};

/// Measures one of the changes of `kChangeNames`, drawing the frame again if need be. `drawn` is
/// the frame's own capture, made with `Counting::All`.
WhatIf try_change(Renderer& renderer, const Frame& frame, const Capture& drawn, Change change);
/// Measures a change that the planner made.
WhatIf try_change(Renderer& renderer, const Capture& drawn, const ReplannedFrame& replanned);

/// The frame with its cut-outs, such as foliage, drawn in each of the ways that they are not drawn
/// now: clipped, by alpha-to-coverage, or blended. Nothing if they are under a tenth of its
/// shading.
std::vector<ReplannedFrame> cutout_alternatives(const Frame& frame, const Capture& drawn);

/// A fault of 2D content or of a user interface, and what mending it was measured to save.
struct Remedy {
  Diagnostic finding;
  std::string advice;  ///< What to do, in a few words.
  std::vector<std::string> objects;
  std::uint64_t saved = 0;           ///< Of the frame's `shaded`.
  std::uint64_t changed_pixels = 0;  ///< At most.
};

/// docs/explain.md lists the rules. `drawn` is the frame's own capture, made with `Counting::All`.
/// The largest saving comes first.
std::vector<Remedy> find_remedies(Renderer& renderer, const Frame& frame, const Capture& drawn);

/// The totals of an animated scene at one time.
struct Moment {
  float time = 0;  ///< Seconds.
  Totals totals;
  std::vector<LeftOut> left_out;
};

/// Draws and counts the frame that `frame_at` gives for each of the times. `on_drawn` sees each.
std::vector<Moment> sweep(Renderer& renderer, std::span<const float> times,
                          const std::function<Frame(float time)>& frame_at,
                          const Progress& progress = {}, Counting count = Counting::Basic,
                          const std::function<void(const Frame&, const Capture&)>& on_drawn = {});

/// The moment that shades the most; the earliest, if several tie. `moments` must not be empty.
const Moment& worst_moment(std::span<const Moment> moments);

struct AnalysisOptions {
  MergePath merge = MergePath::Auto;  ///< For the counts.
  bool redraw = true;                 ///< Find sort errors and remedies, and try the what-ifs.
  bool time_native = false;           ///< Fill in `Analysis::native_ms`.
  Progress progress;
  std::vector<ReplannedFrame> replanned;  ///< Further what-ifs, as from `plan_other_priming`.
  bool locate = false;                    ///< Fill in `Analysis::places`.
};

/// A budget: the most that one total may be, and the value that it had.
struct Limit {
  std::string name;  ///< One of `budget_names`.
  double max = 0, value = 0;
  bool incomplete = false;   ///< Something was left out, so `value` is only a lower bound.
  std::string object;        ///< With its children; empty for the whole frame.
  SourceLocation where;      ///< In a file of budgets.
  bool is_optional = false;  ///< An input need not have the object.

  std::string subject() const { return object.empty() ? name : name + " of '" + object + "'"; }
  bool met() const { return value <= max && !incomplete; }
};

/// What cutting a frame's sprites and particles to their outlines was measured to save.
struct TrimAdvice {
  std::vector<std::string> objects;  ///< The largest saving first.
  std::uint64_t saved = 0;           ///< Of the frame's `shaded`.
  std::uint64_t changed_pixels = 0;  ///< By over 2/255.
  std::string command;               ///< That writes the outlines.
  std::set<std::string> fitted;      ///< As `Trimming::fitted`.
};

struct Analysis {
  Capture capture;
  Totals totals;
  std::optional<SortErrors> sort_errors;
  std::vector<WhatIf> what_ifs;
  std::vector<double> native_ms;  ///< By draw, if `time_native` asked for them.
  Diagnostics findings;
  /// `analyze` leaves these two empty. Reports show whatever the caller puts in them.
  std::vector<Moment> moments;
  std::vector<Limit> budgets;
  std::vector<Remedy> remedies;               ///< Each is among the `findings` too.
  std::vector<std::vector<PixelRun>> places;  ///< As from `locate_draws`, if `locate` asked for it.
  std::optional<TrimAdvice> trim;  ///< `study` fills it in, for a frame with much that is clear.
};

/// Draws the frame with every counter, lints it, and runs what `options` asks for. Throws `Error`.
Analysis analyze(Renderer& renderer, const Frame& frame, const AnalysisOptions& options = {});

/// Whether the what-if changes at most 0.1% of the pixels.
bool keeps_picture(const WhatIf& what_if, const Capture& drawn);

/// Of the what-ifs that keep the picture, the one that saves the most; null if none of them saves
/// anything. It points into `analysis`.
const WhatIf* best_what_if(const Analysis& analysis);

}  // namespace impasto
