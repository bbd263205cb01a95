// Wraps a program's functions as ordinary vertex and fragment shaders.
#pragma once

#include <array>

#include "compiled.h"
#include "gl_objects.h"

namespace impasto {

inline constexpr GLuint kVertexUniforms = 0, kFragmentUniforms = 1;  ///< Uniform buffer bindings.
/// The storage buffer binding of one word, where a shader reports a loop that passed its bound.
inline constexpr GLuint kRunawayReport = 0;

std::array<gl::StageSource, 2> native_stages(const Program& program, bool advanced_blending);

}  // namespace impasto
