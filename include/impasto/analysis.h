// Totals, cost estimates, lint and comparisons, all worked out from a frame and its capture.
// Nothing here needs a device; explain.h has the analyses that draw.
#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "impasto/capture.h"
#include "impasto/scene.h"

namespace impasto {

/// The counts of all the draws to the frame's output.
struct Totals {
  Counts counts{};
  std::uint64_t covered_pixels = 0;  ///< With at least one rasterized fragment.
  double overdraw = 0;               ///< `shaded` divided by the output's pixels.
  std::uint32_t max_overdraw = 0;    ///< The highest `shaded` of any pixel.
};

/// `capture` must be of this frame, here and below. What it did not count is 0.
Totals totals_of(const Frame& frame, const Capture& capture);

/// Each counter, then the other members, under the names that reports and budgets use.
std::vector<std::pair<std::string_view, double>> named_totals(const Totals& totals);

/// A draw's cost on a GPU, estimated from exact counts. docs/explain.md defines each figure.
struct Cost {
  std::uint64_t instructions = 0, texture_samples = 0, framebuffer_bytes = 0;

  static constexpr std::uint64_t kInstructionsPerSample = 8;
  /// Instructions and texture samples as one figure, in instructions.
  std::uint64_t shader_work() const {
    return instructions + kInstructionsPerSample * texture_samples;
  }
};

Cost estimate_cost(const Frame& frame, const Draw& draw, const Counts& counts);

enum class Grouping : std::uint8_t { Frame, Object, Material, Queue };

/// The summed counts and cost of a group of draws to the output.
struct Rollup {
  std::string name;  ///< The object, material or queue number; empty for the whole frame.
  std::uint32_t draws = 0;
  Counts counts{};
  Cost cost;
};

/// Sums the output's draws by group, the most `shaded` first. Objects that have the same name are
/// added together. `Grouping::Frame` always gives exactly one entry.
std::vector<Rollup> roll_up(const Frame& frame, const Capture& capture, Grouping grouping);

/// Indices of the output's draws that shade something, the most `shaded` first.
std::vector<std::size_t> costliest_draws(const Frame& frame, const Capture& capture);

/// What submitting the frame would cost an engine.
struct Submission {
  std::uint32_t draw_calls = 0;
  /// Draws whose program, material or state differs from that of the draw before.
  std::uint32_t state_changes = 0;
};

/// The frame before and after joining neighbouring draws that share a material and a pass. The
/// objects of a Unity scene are joined only as its static and dynamic batching would join them.
struct Batching {
  Submission before, after;
};

Batching batching_of(const Frame& frame);

/// Warnings that only drawing can give: dropped triangles or vertices, a device that failed its
/// self-test, and a picture with nothing in it.
Diagnostics run_warnings(const Frame& frame, const Capture& capture);

/// Warnings about render state that is probably a mistake, each with its line and its fix.
Diagnostics lint(const Frame& frame);

/// A warning for each draw to the output that changed no pixel. The capture must have been made
/// with `Counting::All`.
Diagnostics idle_draws(const Frame& frame, const Capture& capture);

/// How far apart two captures are in one of colour, depth and stencil.
struct Difference {
  std::uint64_t differing = 0;  ///< Pixels beyond the tolerance.
  double max = 0;               ///< In steps: of 1/255 for colour, of 24 bits for depth.
};

struct Comparison {
  bool match = false;  ///< Whether the captures agree, as `compare` judges it.
  Difference color, depth, stencil;
  std::uint64_t passed_compute = 0, passed_native = 0;  ///< Each backend's `samples_passed`.
  std::vector<bool> beyond;  ///< For each pixel: whether any of the three is beyond the tolerance.
};

/// Compares the two backends' captures of a frame. docs/commands.md states the tolerance; `exact`
/// allows no difference at all. Throws `Error` if their sizes or formats differ.
Comparison compare(const Frame& frame, const Capture& compute, const Capture& native,
                   bool exact = false);

struct FileCheck {
  std::string file;
  Diagnostics errors, findings;  ///< `findings` holds the warnings and notes.
  bool is_readable = true;       ///< False if it is not there, or is of a kind that is no input.
  bool ok() const { return errors.empty(); }
};

/// Parses, compiles and lints a shader, a model or a scene, without a device. A Fallback that has
/// to stand in counts as an error. Throws `Error` only if the file is not there, or is of the wrong
/// kind.
FileCheck check_file(const std::filesystem::path& file, const LoadOptions& options = {});

/// Checks files on all cores. A folder stands for the shaders and materials below it. `on_checked`
/// is called in the results' order, on the caller's thread.
std::vector<FileCheck> check_files(std::span<const std::filesystem::path> files_or_folders,
                                   const LoadOptions& options = {},
                                   const std::function<void(const FileCheck&)>& on_checked = {});

}  // namespace impasto
