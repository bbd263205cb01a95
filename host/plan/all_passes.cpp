// Compiles the variants that a scene could need, for `check`.
#include <algorithm>

#include "impasto/plan.h"
#include "technique.h"

namespace impasto {

std::vector<std::shared_ptr<const Program>> compile_all_passes(const Scene& scene,
                                                               Diagnostics& diagnostics) {
  const RenderPipeline& pipeline = render_pipeline_of(scene);
  VariantCache variants;
  std::vector<std::shared_ptr<const Program>> programs;
  for (Material material : scene.materials) {
    material.may_fail = false;
    Technique technique(material, {}, scene, pipeline, variants, diagnostics);
    for (const PassRef& pass : technique.passes()) {
      for (const Keywords& light : pipeline.keyword_sets(pass.role)) {
        const auto& program = technique.ready(pass, light).program;
        if (std::ranges::find(programs, program) == programs.end()) programs.push_back(program);
      }
    }
  }
  return programs;
}

}  // namespace impasto
