// Results as pictures, arrays, JSON and text. The functions return whole files in memory; only
// `write_files` and `write_results` write to disk.
#pragma once

#include <filesystem>
#include <glm/vec3.hpp>
#include <span>

#include "impasto/explain.h"
#include "impasto/file_log.h"
#include "impasto/timing.h"

namespace impasto {

using Rgb = glm::vec<3, std::uint8_t>;

/// sRGB pixels, from the top left.
struct Picture {
  int width = 0, height = 0;
  std::vector<Rgb> pixels;

  Rgb& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Rgb& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

/// The capture's colour as a screen would show it. `linear` says that a float target holds linear
/// light, and so needs encoding as sRGB: pass `Scene::linear`.
Picture color_picture(const Capture& capture, bool linear = false);

struct HeatmapOptions {
  /// The count that gets the hottest colour; by default the highest count, and at least 4. Fix it
  /// to compare two pictures.
  std::optional<std::uint32_t> top;
  bool overlay = false;  ///< Lay the colours over the picture in grey.
  bool linear = false;   ///< As for `color_picture`.
  std::string subject;   ///< For the caption, if the counts are not the whole frame's.
};

/// One counter, with a numbered legend below it. The frame keeps its place at the top left. Throws
/// `Error` if the capture does not have the counter for each pixel.
Picture heatmap(const Capture& capture, Counter counter, const HeatmapOptions& options = {});

/// The mask's set pixels in white, on black.
Picture mask_picture(const std::vector<bool>& mask, int width);

struct Series {
  std::string name;
  std::vector<glm::dvec2> points;
};

/// A line plot, with a line for each series.
struct Plot {
  std::string title, x_label, y_label;
  std::vector<Series> series;
  bool logarithmic = false;        ///< On both axes, whose values must then be above 0.
  std::optional<glm::dvec2> mark;  ///< A point to highlight.
};

Picture plot_picture(const Plot& plot);

/// Compute, native and their difference, side by side.
Picture comparison_picture(const Capture& compute, const Capture& native,
                           const Comparison& comparison, bool linear = false);

/// Throws `Error` if the picture is too large for the encoder.
std::string encode_png(const Picture& picture);

/// A file in memory. Its name is in UTF-8, and has no folder.
struct OutputFile {
  std::string name;
  std::string bytes;
};

/// `color.npy`, `depth.npy` and `stencil.npy`, and one for each counter that was counted.
std::vector<OutputFile> raw_arrays(const Capture& capture);

/// Creates the folder if need be. Each file replaces an earlier one whole, or not at all. Throws
/// `Error`.
void write_files(const std::filesystem::path& folder, std::span<const OutputFile> files);

/// As `write_files`, for a folder that holds one run's results: those of the run before are
/// removed. It throws before it writes anything if a file would replace one of `inputs`, or one
/// that Impasto did not write. docs/commands.md gives the rules.
void write_results(const std::filesystem::path& folder, std::vector<OutputFile> files,
                   const FileLog& inputs);

/// The documents that the commands print with `--json`. docs/reports.md lists the keys.
std::string render_json(const Frame& frame, const Capture& capture, const Diagnostics& findings);
std::string report_json(const Frame& frame, const Analysis& analysis);
/// `capture` comes from `trace_pixel`. Given an object, only its fragments and its children's are
/// listed.
std::string history_json(const Frame& frame, const Capture& capture, glm::ivec2 pixel,
                         const std::string& object = {});
std::string comparison_json(const Comparison& comparison, const Capture& capture);
std::string benchmark_json(const Frame& frame, const Benchmark& benchmark);
std::string check_json(std::span<const FileCheck> checks);
std::string self_test_json(const SelfTest& test);
std::string info_json(std::span<const DeviceInfo> devices);

/// The summaries are text for a terminal. This one lists what is left out of the frame, and is
/// empty if nothing is.
std::string incomplete_summary(const Frame& frame);
std::string report_summary(const Frame& frame, const Analysis& analysis);
/// A line for each draw, and then the steps of the last `most` fragments: of the object, if given.
std::string history_summary(const Frame& frame, const Capture& capture, glm::ivec2 pixel,
                            const std::string& object = {}, std::size_t most = SIZE_MAX);
/// The steps of each of `Capture::history`, under a title; and last, what the pixel is left with.
std::vector<std::string> history_accounts(const Frame& frame, const Capture& capture,
                                          glm::ivec2 pixel);
std::string comparison_summary(const Comparison& comparison, const Capture& capture);
std::string benchmark_summary(const Frame& frame, const Benchmark& benchmark);
/// How many failed, and for which causes, the commonest first.
std::string check_summary(std::span<const FileCheck> checks);
std::string self_test_summary(const SelfTest& test);
std::string info_summary(std::span<const DeviceInfo> devices);

struct ReportOptions {
  std::vector<Counter> heatmaps;  ///< Counters to map besides `shaded`, which is `overdraw.png`.
  HeatmapOptions heatmap;
  /// The counts for the heatmaps, such as `count_object` gives; null for the analysis's own. Not
  /// owned.
  const Capture* mapped = nullptr;
  std::string title;  ///< Of the page, such as the input's name.
};

/// The pictures, `report.json` and `report.html`.
std::vector<OutputFile> report_files(const Frame& frame, const Analysis& analysis,
                                     const ReportOptions& options = {});

/// One draw's count in an earlier report and in a later one.
struct DrawChange {
  std::string object, material, target;
  int pass = 0;
  /// The draw's index in each report; absent from a report that lacks the draw.
  std::optional<std::size_t> index_before, index_after;
  std::uint64_t before = 0, after = 0;
  std::optional<std::size_t> light;
};

struct TotalChange {
  std::string name;
  double before = 0, after = 0;
};

struct ReportDiff {
  Counter counter = Counter::Shaded;
  std::vector<TotalChange> totals;
  std::vector<DrawChange> grew, shrank;  ///< In `counter`; the largest change first.
  Diagnostics warnings;
  std::optional<Diagnostics> failures;  ///< Absent if no growth was judged.
};

/// How much a counter's total may grow.
struct GrowthLimit {
  double percent = 5;
  bool allow_incomplete = false;  ///< The later report may pass although something was left out.
};

/// Reads two files that `report_json` wrote. Throws `Error`.
ReportDiff diff_reports(const std::filesystem::path& before, const std::filesystem::path& after,
                        Counter counter = Counter::Shaded,
                        const std::optional<GrowthLimit>& limit = {});
std::string diff_json(const ReportDiff& diff);
std::string diff_summary(const ReportDiff& diff);

}  // namespace impasto
