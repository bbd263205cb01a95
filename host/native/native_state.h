// Turns a draw's `RenderState` into OpenGL calls, for the native backend.
#pragma once

#include "impasto/frame.h"

namespace impasto {

/// Sets OpenGL's fixed-function state. It leaves alone what `previous`, if given, has set already.
void apply_state(const RenderState& state, const RenderState* previous, const Target& target);

}  // namespace impasto
