// The compute backend. It makes no draw call.
#pragma once

#include "gl_context.h"
#include "impasto/renderer.h"

namespace impasto::pipeline {

/// Its captures carry `fallback`.
std::unique_ptr<Job> load_compute(gl::Context& context, const Frame& frame,
                                  const RenderOptions& options, const Shapes& shapes,
                                  std::string fallback = {});

}  // namespace impasto::pipeline
