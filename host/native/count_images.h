// The native backend's per-pixel counts: an image for each target, with a layer for each counter,
// to which fragment shaders add atomically.
#pragma once

#include <vector>

#include "gl_objects.h"
#include "impasto/capture.h"
#include "impasto/frame.h"

namespace impasto {

class CountImages {
 public:
  explicit CountImages(const std::vector<Target>& targets);

  void clear() const;
  void bind(std::uint32_t target) const;
  /// Gives the capture that target's counts.
  void read(std::uint32_t target, Capture& capture) const;

 private:
  std::vector<gl::Texture> images_;
};

}  // namespace impasto
