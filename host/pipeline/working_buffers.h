// The buffers that a frame's kernels work in, apart from its targets and its status.
#pragma once

#include "kernel_resources.h"
#include "schedule.h"

namespace impasto::pipeline {

class WorkingBuffers {
 public:
  /// Uploads the meshes. Throws `Error`.
  explicit WorkingBuffers(std::span<const Row> meshes);

  /// Uploads the schedule's tables, and grows any buffer that is too small for it. Throws `Error`.
  void fit(const Schedule& schedule);
  /// Makes these buffers the ones that kernels get.
  void offer(KernelResources& resources) const;
  void zero(const ZeroScratch& words) const {
    gl::zero_words(scratch_.buffer, words.first, words.words);
  }

  /// The nodes of per-pixel lists, or else the log of fragments.
  const gl::Buffer& nodes() const { return nodes_.buffer; }
  /// The memory in use, not counting the meshes: assets do not count against the cap.
  std::uint64_t bytes() const;

 private:
  ViewedBuffer meshes_, tables_, vertices_, records_, nodes_, scratch_;
  ImageView scratch_words_;
};

}  // namespace impasto::pipeline
