// The native backend's per-pixel counts: a layered image for each target, to which fragment shaders
// add atomically. A layer stands for all the counters that a fragment raises together, so that one
// atomic serves for them.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "gl_objects.h"
#include "impasto/capture.h"
#include "impasto/frame.h"

namespace impasto {

class CountImages {
 public:
  /// The layer that adds to just these counters; nothing if there are none.
  std::optional<int> layer_for(const std::set<Counter>& counters);
  /// Makes the images, once every layer has been asked for.
  void allocate(const std::vector<Target>& targets);

  void clear() const;
  /// To image unit 0.
  void bind(std::uint32_t target) const;
  /// Gives the capture that target's `Rasterized`, `Shaded` and `Passed`.
  void read(std::uint32_t target, Capture& capture) const;

 private:
  std::vector<std::set<Counter>> layers_;
  std::vector<gl::Texture> images_;
};

}  // namespace impasto
