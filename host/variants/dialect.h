// Edits that make glslang read a program as Unity's compiler does. None moves a line.
#pragma once

#include <set>
#include <string>

namespace impasto {

struct Dialect {
  bool upgrade = false;  ///< Rewrite `mul(UNITY_MATRIX_MVP, v)`, as Unity does for CG.
  std::set<std::string>
      settable;  ///< Globals that are properties, whose initializers do not count.
  std::set<std::string> assigned;  ///< Names that some part of the program assigns to.
};

/// The names on the left of the text's assignments.
std::set<std::string> assigned_names(const std::string& text);

/// The edits that are right for every program.
std::string adapt_code(const std::string& text, const Dialect& dialect);

/// The edits below are made only for a function that the compiler has complained of.

/// HLSL truncates a vector that is passed for a scalar, and glslang does so only for a vector of
/// one. This gives the function's scalar inputs that type.
std::string accept_vectors(const std::string& text, const std::string& function);

/// Overloads that differ only in precision are one function here. This keeps the first.
std::string drop_precision_overloads(const std::string& text, const std::string& function);

}  // namespace impasto
