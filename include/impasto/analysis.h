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

/// Parses and compiles a shader, a model or a scene, without a device. A Fallback that has to stand
/// in counts as an error. Throws `Error` only if the file itself cannot be read.
FileCheck check_file(const std::filesystem::path& file, const LoadOptions& options = {});

}  // namespace impasto
