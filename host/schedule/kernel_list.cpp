#include "kernel_list.h"

#include <algorithm>

#include "assembly.h"
#include "schedule.h"

namespace impasto::pipeline {

KernelSettings gpu_settings() {
  return {.shapes = default_shapes(false), .fused_fma = true, .watchdog = true};
}

std::vector<ListedKernel> list_kernels(const Frame& frame, const RenderOptions& options,
                                       const KernelSettings& settings) {
  const Frame drawn = as_drawn(frame);
  // The sizes of patches change no kernel, so each is taken for one triangle.
  const std::vector<std::uint32_t> patch_sizes(count_patches(drawn),
                                               1U << layout::kTrianglesShift | 3U);
  const RunPlan plan = plan_runs(drawn, options, patch_sizes);
  const Schedule schedule =
      make_schedule({drawn, plan, MeshPool(plan), Budget(options.capacities, settings.shapes), {}});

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
  for (const Command& command : schedule.commands) {
    if (const auto* launch = std::get_if<Launch>(&command)) add(launch->key);
    if (std::holds_alternative<Reorder>(command))
      add(repaint_kernel(plan, drawn.output_target().format));
  }
  return kernels;
}

}  // namespace impasto::pipeline
