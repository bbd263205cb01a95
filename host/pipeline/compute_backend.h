// The compute backend, which draws a frame with dispatches alone and makes no draw call.
#pragma once

#include "gl_context.h"
#include "impasto/renderer.h"
#include "tuning.h"

namespace impasto::pipeline {

/// `fallback` is copied into each capture. It says what was done about a failed self-test.
std::unique_ptr<Job> load_compute(gl::Context& context, const Frame& frame,
                                  const RenderOptions& options, const Tuning& tuning,
                                  std::string fallback = {});

}  // namespace impasto::pipeline
