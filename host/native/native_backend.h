// The native backend: the same frame as ordinary draw calls.
#pragma once

#include "gl_context.h"
#include "impasto/renderer.h"

namespace impasto {

std::unique_ptr<Job> load_native(gl::Context& context, const Frame& frame,
                                 const RenderOptions& options);

}  // namespace impasto
