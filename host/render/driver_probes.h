// Small frames that reveal what OpenGL leaves to the driver.
#pragma once

#include "gl_context.h"
#include "impasto/renderer.h"

namespace impasto {

/// The caller has entered the context, here and below.
Arithmetic probe_arithmetic(gl::Context& context);

/// Whether the kernels' own filtering of textures gives the same bits as this software driver's.
bool probe_filtering(gl::Context& context);

}  // namespace impasto
