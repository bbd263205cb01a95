// Repairs to glslang's syntax tree, where it mistranslates HLSL.
#pragma once

#include <string_view>

class TIntermNode;

namespace impasto {

/// Must precede the source. glslang gives `mul(a, b)` and `a * b` the same node, and this wraps
/// the first in a comma expression so that the two can be told apart.
inline constexpr std::string_view kMulMarker = "#define mul(a, b) (0x6d756c, mul(a, b))\n";

/// Makes `*` on matrices component-wise, and spells out swizzles such as `_m03_m13_m23`.
void repair_tree(TIntermNode& root);

}  // namespace impasto
