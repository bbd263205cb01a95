// The table of render pipelines.
#include <algorithm>

#include "builtin/builtin_pipeline.h"

namespace impasto {

const RenderPipeline& render_pipeline_of(const Scene& scene) {
  // A scene goes to the first that accepts it. The last accepts every scene.
  static const std::array kPipelines = {&builtin_pipeline()};
  return **std::ranges::find_if(kPipelines,
                                [&](const RenderPipeline* each) { return each->accepts(scene); });
}

}  // namespace impasto
