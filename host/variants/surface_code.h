// Generates the vertex and fragment programs around a surface shader. Most of their code is in
// data/include/ImpastoSurface*.cginc; this writes the parts that depend on the user's names.
#pragma once

#include "preprocessor.h"
#include "shader.h"

namespace impasto {

/// What goes before the user's code: Unity's includes, and the macros of the surface's options.
std::string surface_prelude(const SurfaceProgram& surface);

/// Replaces the entry points with the generated ones, and adds the pass's keywords.
void add_surface_pragmas(const Pass& pass, std::vector<Pragma>& pragmas);

/// Appends the entry points. It runs for each variant, because keywords may change the user's
/// structs and functions. Throws `Error`.
void add_surface_entry_points(const SurfaceProgram& surface, HlslSource& source);

}  // namespace impasto
