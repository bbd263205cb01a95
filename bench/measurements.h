// What the benchmark measures. Every ratio is of times taken in turns.
#pragma once

#include "impasto/renderer.h"
#include "suite.h"
#include "workloads.h"

namespace impasto::bench {

/// native, auto, tiled and atomic, and each of them with _counted.
std::vector<std::string> way_names();

struct Bench {
  Renderer renderer;
  bool tiny = false;  ///< One frame of little work, to see that all still runs.

  int frames() const { return tiny ? 1 : 15; }
  int items(const Workload& workload) const;

  /// The named ways, and those that their ratios need.
  Rows ways(const Workload& workload, int count, const std::vector<std::string>& names);
  /// Ten times the work, beside the work.
  Row tenfold(const Workload& workload);
  /// A full analysis, in plain frames.
  Row analysis(const Workload& workload);
  /// The command's `render` from start to exit, beside the same with the native backend.
  Row command(const std::filesystem::path& program, const std::filesystem::path& scene) const;
};

}  // namespace impasto::bench
