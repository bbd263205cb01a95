#include "kernel_list.h"

#include <algorithm>

#include "repaint.h"
#include "scheduled_frame.h"

namespace impasto::pipeline {

KernelSettings gpu_settings() {
  return {.tuning = default_shapes(false), .fused_fma = true, .watchdog = true};
}

std::vector<ListedKernel> list_kernels(const Frame& frame, const RenderOptions& options,
                                       const KernelSettings& settings) {
  // The sizes of patches change no kernel, so each is taken for one triangle.
  const ScheduledFrame scheduled(frame, options, settings.tuning,
                                 1U << layout::kTrianglesShift | 3U);

  std::set<KernelKey> seen;
  std::vector<ListedKernel> kernels;
  const auto add = [&](const KernelKey& key) {
    if (!seen.insert(key).second) return;
    std::string glsl = kernel_source(key, settings);
    if (std::ranges::count(kernels, glsl, &ListedKernel::glsl) > 0) return;
    kernels.push_back({key.kernel, key.features,
                       key.program != nullptr ? key.program->where : SourceLocation{},
                       std::move(glsl)});
  };
  for (const Command& command : scheduled.schedule().commands) {
    if (const auto* launch = std::get_if<Launch>(&command)) add(launch->key);
    if (std::holds_alternative<Reorder>(command))
      add(repaint_kernel(scheduled.plan(), frame.output_target().format));
  }
  return kernels;
}

}  // namespace impasto::pipeline
