// Findings from frames and their captures.
#pragma once

#include <filesystem>

#include "impasto/capture.h"
#include "impasto/scene.h"

namespace impasto {

/// Over the camera's target.
struct Totals {
  Counts counts{};
  std::uint64_t covered_pixels = 0;  ///< With at least one rasterized fragment.
  double overdraw = 0;               ///< `shaded` over the target's pixels.
  std::uint32_t max_overdraw = 0;    ///< The highest `shaded` of any pixel.
};

Totals totals_of(const Frame& frame, const Capture& capture);

/// Each counter, then the other members, under the names that reports and budgets use.
std::vector<std::pair<std::string_view, double>> named_totals(const Totals& totals);

/// An estimate, made from exact counts. docs/reports.md gives the weights.
struct Cost {
  std::uint64_t instructions = 0, texture_samples = 0, framebuffer_bytes = 0;

  static constexpr std::uint64_t kInstructionsPerSample = 8;
  std::uint64_t shader_work() const {
    return instructions + kInstructionsPerSample * texture_samples;
  }
};

Cost estimate_cost(const Frame& frame, const Draw& draw, const Counts& counts);

enum class Grouping : std::uint8_t { Frame, Object, Material, Queue };

/// The sums of some draws to the camera.
struct Rollup {
  std::string name;
  std::uint32_t draws = 0;
  Counts counts{};
  Cost cost;
};

/// The most `shaded` first. Objects that have the same name are added together.
std::vector<Rollup> roll_up(const Frame& frame, const Capture& capture, Grouping grouping);

/// Indices of the camera's draws that shade something, the most `shaded` first.
std::vector<std::size_t> costliest_draws(const Frame& frame, const Capture& capture);

/// What submitting the frame would cost an engine.
struct Submission {
  std::uint32_t draw_calls = 0;
  /// Draws whose program, material or state differs from that of the draw before.
  std::uint32_t state_changes = 0;
};

/// Before and after joining neighbours that share a material and a pass. Joining moves no draw,
/// so it changes no pixel.
struct Batching {
  Submission before, after;
};

Batching batching_of(const Frame& frame);

/// Warnings about what the run met: triangles it had to drop, and a picture with nothing in it.
Diagnostics run_warnings(const Frame& frame, const Capture& capture);

/// Warnings about state that is seldom meant, each with its line and its fix. Needs no device.
Diagnostics lint(const Frame& frame);

/// The camera's draws that left every pixel as it was. The capture must have all the counters.
Diagnostics idle_draws(const Frame& frame, const Capture& capture);

struct Difference {
  std::uint64_t differing = 0;  ///< Pixels beyond the tolerance.
  double max = 0;               ///< In steps: of 1/255 for colour, of 24 bits for depth.
};

struct Comparison {
  bool match = false;
  Difference color, depth, stencil;
  std::uint64_t passed_compute = 0, passed_native = 0;
  std::vector<bool> beyond;  ///< For each pixel: whether any of the three is beyond the tolerance.
};

/// docs/commands.md states the tolerance; `exact` allows no difference at all.
Comparison compare(const Frame& frame, const Capture& compute, const Capture& native,
                   bool exact = false);

struct FileCheck {
  std::string file;
  Diagnostics errors, findings;
  bool ok() const { return errors.empty(); }
};

/// Parses, compiles and lints a shader, a model or a scene, without a device. A Fallback that has
/// to stand in counts as an error. Throws `Error` only if the file itself cannot be read.
FileCheck check_file(const std::filesystem::path& file, const LoadOptions& options = {});

}  // namespace impasto
