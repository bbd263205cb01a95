// Repairs to glslang's syntax tree, where it mistranslates HLSL.
#pragma once

#include <string>
#include <string_view>

#include "impasto/error.h"

class TIntermNode;

namespace impasto {

/// Must precede the source. glslang gives `mul(a, b)` and `a * b` the same node, and this wraps
/// the first in a comma expression so that the two can be told apart.
inline constexpr std::string_view kMulMarker = "#define mul(a, b) (0x6d756c, mul(a, b))\n";

/// Makes `*` on matrices component-wise, and spells out swizzles such as `_m03_m13_m23`.
void repair_tree(TIntermNode& root);

/// To fill the OutputPatch of a patch constant function, glslang calls the hull function again with
/// arguments that hold nothing. This passes the real ones.
void repair_output_patch(TIntermNode& root, const std::string& hull);

/// Throws `Error` if the function takes an array of structs, or returns one of a patch, with an
/// array among their members. glslang crashes on that in an entry point.
void refuse_arrays_in_corners(TIntermNode& root, const std::string& function, bool returns_corner,
                              const SourceLocation& where);

}  // namespace impasto
