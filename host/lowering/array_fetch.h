// Reads large uniform arrays where they lie. Copied into a variable, as other uniforms are, an
// array of a thousand vectors takes a driver many minutes to compile.
#pragma once

#include <spirv_cross/GLSL.std.450.h>

#include "interface.h"

namespace impasto {

/// A retired instruction of GLSL.std.450, which stands for a call of `fetch_uniform`.
inline constexpr GLSLstd450 kFetchUniform = GLSLstd450IMix;

/// Turns each load from that member of a uniform block into fetches, counted from the vector that
/// the variable `first` holds. Returns false, and changes nothing, if the array is used whole.
bool fetch_array(spirv::Module& module, spirv::Id block, std::uint32_t member,
                 const ValueType& type, spirv::Id first);

}  // namespace impasto
