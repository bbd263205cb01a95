// What Unity does to a program's text before its compiler sees it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "impasto/error.h"

namespace impasto {

struct Pragma {
  std::vector<std::string> words;  ///< After `#pragma`; never empty.
  SourceLocation where;
};

struct PreparedCode {
  std::string text;  ///< Opens with a #line directive, and keeps every line in its place.
  std::vector<Pragma> pragmas;
};

/// Takes out comments, whatever their encoding, and pragmas. With `upgrade`, it also rewrites
/// `mul(UNITY_MATRIX_MVP, v)` as Unity does. A global with an initializer becomes static, so that
/// it keeps its value, unless it is one of `settable`.
PreparedCode prepare_code(std::string_view code, const SourceLocation& where, bool upgrade,
                          const std::set<std::string>& settable);

/// HLSL truncates a vector that is passed for a scalar, and glslang does so only for a vector of
/// one. This gives the function's scalar inputs that type, wherever the text declares it.
std::string accept_vectors(std::string text, const std::string& function);

}  // namespace impasto
