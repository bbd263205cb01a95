// The files that a program includes: the user's, and Impasto's own under Unity's names.
#pragma once

#include "code_text.h"
#include "dialect.h"
#include "hlsl.h"

namespace impasto {

/// What the names of Impasto's own files start with, in messages.
inline constexpr std::string_view kBuiltIn = "built-in/";

/// Reads the user's file of that name, or else Impasto's own, ready for the compiler. Gives nothing
/// if there is neither. Throws `Error` for an include of Unity's that Impasto lacks.
std::optional<IncludedFile> find_include(const std::string& name, const std::string& includer,
                                         Dialect dialect);

struct IncludedPragmas {
  std::vector<Pragma> read;     ///< From files named by `#include_with_pragmas`.
  std::vector<Pragma> ignored;  ///< From the others, as in Unity.
};

/// Gathers the pragmas of every user's file that the includes lead to, directly or not.
IncludedPragmas pragmas_in(const std::vector<Include>& includes, const std::string& includer);

}  // namespace impasto
