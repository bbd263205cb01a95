#pragma once

#include "spirv_module.h"

namespace impasto {

/// Turns `pow` with a small whole constant exponent into products, as Unity's compiler does.
/// Shaders rely on that for negative bases, whose power GLSL leaves undefined.
void expand_powers(spirv::Module& module);

/// Makes a division by a constant zero a product with infinity, which is what Direct3D gives. A
/// GLSL compiler may put anything in its place, and llvmpipe does.
void define_divisions_by_zero(spirv::Module& module);

}  // namespace impasto
