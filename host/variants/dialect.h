// Source edits that make glslang read HLSL as Unity's compiler does. No edit moves a line, so
// errors still point at the user's code.
#pragma once

#include <set>
#include <string>

namespace impasto {

/// What the edits need to know about the whole program.
struct Dialect {
  bool upgrade = false;  ///< Rewrite `mul(UNITY_MATRIX_MVP, v)`, as Unity does for CG.
  /// Globals that are material properties, whose initializers do not count.
  std::set<std::string> settable;
  std::set<std::string> assigned;  ///< Names that some part of the program assigns to.
};

/// The names on the left of the text's assignments.
std::set<std::string> assigned_names(const std::string& text);

/// Makes the edits that are right for every program. The two functions below are applied only to a
/// function that the compiler has complained of.
std::string adapt_code(const std::string& text, const Dialect& dialect);

/// The edits below are made only for a function that the compiler has complained of.

/// HLSL truncates a vector that is passed for a scalar, but glslang does so only if the parameter
/// is a vector of one, such as `float1`. This gives the function's scalar inputs such types.
std::string accept_vectors(const std::string& text, const std::string& function);

/// `half` and `fixed` are floats here, so overloads that differ only in precision collide. This
/// keeps the first, and renames the others.
std::string drop_precision_overloads(const std::string& text, const std::string& function);

}  // namespace impasto
