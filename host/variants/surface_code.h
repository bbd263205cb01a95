// Generates the vertex and fragment programs around a surface shader. Most of their code is in
// data/include/ImpastoSurface*.cginc; this writes the parts that depend on the user's names.
#pragma once

#include <set>

#include "code_text.h"
#include "hlsl.h"
#include "shader.h"

namespace impasto {

/// The first step, once for each generated pass: puts Unity's includes before the user's code, and
/// adds the pass's pragmas.
void open_surface_code(const Pass& pass, PreparedCode& code);

/// The second step: appends the entry points. It runs for each variant, because keywords may change
/// the user's structs and functions. `properties` names the shader's properties. Throws `Error`.
void close_surface_code(const SurfaceProgram& surface, const std::set<std::string>& properties,
                        HlslSource& source);

}  // namespace impasto
