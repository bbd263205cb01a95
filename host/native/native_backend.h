// The native backend: the same frame as ordinary draw calls.
#pragma once

#include "gl_context.h"
#include "impasto/renderer.h"

namespace impasto {

/// As `Arithmetic::sample_positions`, for each number of samples that the driver has.
std::map<int, std::vector<glm::ivec2>> native_sample_positions(gl::Context& context);

std::unique_ptr<Job> load_native(gl::Context& context, const Frame& frame,
                                 const RenderOptions& options);

}  // namespace impasto
