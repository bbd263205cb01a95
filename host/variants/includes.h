// The files that a program includes: the user's, and Impasto's own under Unity's names.
#pragma once

#include "hlsl_source.h"

namespace impasto {

/// Reads the user's file of that name, or else Impasto's own. Gives nothing if there is neither.
/// Throws `Error` for an include of Unity's that Impasto lacks.
std::optional<IncludedFile> find_include(const std::string& name, const std::string& includer);

}  // namespace impasto
