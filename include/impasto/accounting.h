// Records where a planned frame falls short of the frame that Unity would draw: which objects are
// missing, and which are only approximate. docs/reports.md defines each part.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace impasto {

/// Something that Unity would draw, and Impasto did not.
struct LeftOut {
  /// `component` is Unity's name for the kind of renderer, such as MeshRenderer.
  std::string object, component, cause;
  bool operator==(const LeftOut&) const = default;
};

/// An object that is drawn, but whose counts may differ from Unity's.
struct Approximation {
  std::string object, cause;
  bool operator==(const Approximation&) const = default;
};

/// A scene's objects by their fate. `culled` is what Unity's camera would not draw either.
struct RendererCounts {
  std::uint32_t drawn = 0, culled = 0, left_out = 0;
  std::uint32_t active() const { return drawn + culled + left_out; }
};

struct Accounting {
  RendererCounts renderers;
  std::vector<LeftOut> left_out;
  std::vector<Approximation> approximate;
  float time = 0;                ///< The scene's, in seconds.
  bool time_is_busiest = false;  ///< As in `Scene`.

  /// Whether nothing was left out. An incomplete frame's counts are lower bounds, and should pass
  /// no budget.
  bool complete() const { return left_out.empty(); }
};

}  // namespace impasto
