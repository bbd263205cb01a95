// The functions and structs that a `#pragma surface` line leads to, checked against each other.
#pragma once

#include "surface_program.h"
#include "tree.h"

namespace impasto {

/// The `Diagnostic::rule` of errors about these functions and structs.
inline constexpr const char* kSurfaceFunctionRule = "surface-function";

struct SurfaceFunctions {
  const hlsl::Type *input = nullptr, *output = nullptr;  ///< The surface function's two structs.
  const hlsl::Type* vertex = nullptr;                    ///< The struct of mesh attributes.
  const hlsl::Function* modifier = nullptr;              ///< What `vertex:` names.
  bool writes_normal = false;  ///< If so, Normal and viewDir are in tangent space.
  bool lit_with_view = false, lit_with_gi = false;  ///< What the lighting function takes.
  bool factors_take_vertices = false;  ///< The `tessellate:` function takes a triangle's corners.

  /// Whether the vertex function has a second parameter, `out Input`.
  bool modifier_fills_input() const {
    return modifier != nullptr && modifier->parameters.size() == 2;
  }
};

/// Throws `Error`, at the pragma, for a function that is missing or has the wrong parameters.
SurfaceFunctions find_surface_functions(const SurfaceProgram& surface, const hlsl::Tree& code);

}  // namespace impasto
