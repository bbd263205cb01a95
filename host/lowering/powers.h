#pragma once

#include "spirv_module.h"

namespace impasto {

/// Turns `pow` with a small whole constant exponent into products, as Unity's compiler does.
/// Shaders rely on that for negative bases, whose power GLSL leaves undefined.
void expand_powers(spirv::Module& module);

}  // namespace impasto
