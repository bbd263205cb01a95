// The files that a program includes: the user's, and Impasto's own under Unity's names.
#pragma once

#include "code_text.h"
#include "dialect.h"
#include "hlsl.h"

namespace impasto {

/// What the names of Impasto's own files start with, in messages.
inline constexpr std::string_view kBuiltIn = "built-in/";

/// Nothing if there is no such file. Throws `Error` for one of Unity's that Impasto lacks.
std::optional<IncludedFile> find_include(const std::string& name, const std::string& includer,
                                         Dialect dialect);

struct IncludedPragmas {
  std::vector<Pragma> read;     ///< From files named by `#include_with_pragmas`.
  std::vector<Pragma> ignored;  ///< From the others, as in Unity.
};

/// Through every file that the includes lead to.
IncludedPragmas pragmas_in(const std::vector<Include>& includes, const std::string& includer);

}  // namespace impasto
