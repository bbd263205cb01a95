// Keeps every computed index of a shader in range.
//
// Even a valid shader needs this: in lockstep, a lane that skips a branch still runs the branch's
// loads and stores, with whatever indices it has.
#pragma once

#include "spirv_module.h"

namespace impasto {

/// An index past either end of an array, matrix or vector takes the nearest element.
void clamp_indices(spirv::Module& module);
/// A texel load outside its texture gives zero, as in Direct3D.
void guard_texel_loads(spirv::Module& module);

}  // namespace impasto
