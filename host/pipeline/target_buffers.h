// A target as the compute backend stores it: bands of rows in plain buffers.
#pragma once

#include "budget.h"
#include "gl_textures.h"
#include "kernel_resources.h"
#include "layout.h"

namespace impasto::pipeline {

class TargetBuffers {
 public:
  TargetBuffers(const Target& target, const Bands& bands, Counting counting);

  /// Makes one band's colour, depth and counts the ones that kernels get.
  void offer(std::uint32_t band, KernelResources& resources) const;
  void clear(const Clear& clear) const;
  /// Zeroes the first `planes` planes of counts.
  void clear_counts(std::uint32_t planes = layout::kAllPlanes) const;
  void copy_to(GLuint texture, Aspect aspect) const;
  Capture read() const;
  const Bands& shape() const { return shape_; }

 private:
  struct Band {
    gl::Buffer color, counts;
    ViewedBuffer depth;
    int first_row, rows;
  };

  Target target_;
  Bands shape_;
  std::uint32_t planes_;
  std::vector<Band> bands_;
};

}  // namespace impasto::pipeline
