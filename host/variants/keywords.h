// Picks a program's variant: which keywords are defined, given its `multi_compile` and
// `shader_feature` pragmas and the keywords that are enabled.
#pragma once

#include <set>

#include "preprocessor.h"

namespace impasto {

using Keywords = std::set<std::string>;

/// A keyword for an object whose spherical harmonics hold only the ambient colour. Impasto's own
/// shaders then skip evaluating them.
inline constexpr const char* kFlatAmbient = "IMPASTO_FLAT_AMBIENT";

/// For a draw of several instances; and, if its shader has a `procedural` function, for those that
/// have no transforms of their own.
inline constexpr const char* kInstancing = "INSTANCING_ON";
inline constexpr const char* kProceduralInstancing = "PROCEDURAL_INSTANCING_ON";
/// URP's `_AlphaToMaskAvailable`: a cut-out's edge goes to its coverage. It needs no pragma.
inline constexpr const char* kAlphaToMaskAvailable = "IMPASTO_ALPHA_TO_MASK";

/// The function that `#pragma instancing_options procedural:NAME` names; else empty.
std::string procedural_function(const std::vector<Pragma>& pragmas);

/// Every keyword that a pragma lists by name.
Keywords listed_keywords(const std::vector<Pragma>& pragmas);

/// The keywords that are defined in the variant. Throws `Error`.
Keywords select_keywords(const std::vector<Pragma>& pragmas, const Keywords& enabled);

}  // namespace impasto
