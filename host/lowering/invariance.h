// Makes one function round alike in every kernel that holds it.
//
// A driver may fuse or reorder arithmetic, and differently in each kernel. GLSL forbids that only
// for what a `precise` variable of the same function takes in (GLSL 4.50, section 4.9), and says
// nothing of the sums within a matrix product or a built-in function. Here, NoContraction marks a
// result that `to_glsl` gives such a variable.
#pragma once

#include "spirv_module.h"

namespace impasto {

/// Marks every operation on floats.
void forbid_contraction(spirv::Module& module);

/// Writes matrix products, and the built-in functions that add products, as single operations.
void spell_out_sums(spirv::Module& module);

/// Marks what a privatized function stores to its outputs, and so all that flows into them. This
/// is enough for a function in lockstep, where branches have become data too.
void make_outputs_precise(spirv::Module& module);

}  // namespace impasto
