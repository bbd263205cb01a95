// The table of render pipelines.
#include <fmt/format.h>

#include <algorithm>

#include "builtin/builtin_pipeline.h"
#include "pragmas.h"
#include "urp/urp_pipeline.h"

namespace impasto {

std::optional<Mismatch> platform_mismatch_of(const Pass& pass, VariantCache& variants) {
  const Pragma* pragma = pass.program ? excluding_pragma(variants.code_of(pass).pragmas) : nullptr;
  if (pragma == nullptr) return {};
  return Mismatch{
      {Severity::Error, pragma->where,
       fmt::format("'#pragma {}' leaves out OpenGL (glcore), which is what Impasto draws as",
                   fmt::join(pragma->words, " ")),
       "unsupported"}};
}

const RenderPipeline& render_pipeline_of(const Scene& scene) {
  // A scene goes to the first pipeline that accepts it. The last pipeline accepts every scene.
  static const std::array kPipelines = {&urp_2d_pipeline(), &urp_pipeline(), &builtin_pipeline()};
  return **std::ranges::find_if(kPipelines,
                                [&](const RenderPipeline* each) { return each->accepts(scene); });
}

}  // namespace impasto
