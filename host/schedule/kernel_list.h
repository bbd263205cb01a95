// The kernels that a frame needs, found without a device.
#pragma once

#include <string>
#include <vector>

#include "kernel_source.h"

namespace impasto::pipeline {

/// The settings that a GPU gets if it has not been tuned.
KernelSettings gpu_settings();

struct ListedKernel {
  const Kernel* kernel;
  Features features;
  SourceLocation program;  ///< Empty for a kernel that runs no shader.
  std::string glsl;
};

/// Lists each distinct GLSL text once, in the order of first use.
std::vector<ListedKernel> list_kernels(const Frame& frame, const RenderOptions& options,
                                       const KernelSettings& settings);

}  // namespace impasto::pipeline
