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
  void clear_counts() const { zero_planes(0, planes_); }
  /// Keeps what a first pass over the frame has learned of each pixel's hidden writes.
  void clear_all_but_buried() const;
  void copy_to(GLuint texture, Aspect aspect, std::uint32_t plane) const;
  /// Reads the first plane of colour and of depth, and the counts.
  Capture read() const;
  const Bands& shape() const { return shape_; }

 private:
  struct Band {
    ViewedBuffer color, depth, counts;
    int first_row, rows;
    ImageView depth_rows{depth.buffer, GL_RGBA32UI};
  };

  void zero_planes(std::uint32_t first, std::uint32_t end) const;

  Target target_;
  Bands shape_;
  std::uint32_t planes_;  ///< Of counts.
  std::vector<Band> bands_;
};

}  // namespace impasto::pipeline
