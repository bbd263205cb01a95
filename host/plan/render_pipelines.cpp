// The table of render pipelines.
#include <algorithm>

#include "builtin/builtin_pipeline.h"

namespace impasto {

const RenderPipeline& render_pipeline_of(const Scene& scene) {
  // A scene goes to the first pipeline that accepts it. The last pipeline accepts every scene.
  static const std::array kPipelines = {&builtin_pipeline()};
  return **std::ranges::find_if(kPipelines,
                                [&](const RenderPipeline* each) { return each->accepts(scene); });
}

}  // namespace impasto
