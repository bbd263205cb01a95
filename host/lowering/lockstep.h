// Gives a fragment function derivatives in a compute shader, which has none.
#pragma once

#include "impasto/error.h"
#include "spirv_module.h"

namespace impasto {

/// Rewrites a privatized fragment function to shade the four pixels of a quad in lockstep, as
/// hardware does. Every instruction is repeated for each lane, so a derivative is a difference
/// between lanes at any depth of branches, loops and dependent reads. Branches become predicates,
/// and a loop runs until no lane is left in it. A named variable `x` becomes `x_0` to `x_3`.
spirv::Module quad_lockstep(const spirv::Module& scalar, const SourceLocation& where);

}  // namespace impasto
