// The code around a surface program. Most is in data/include/ImpastoSurface*.cginc; this writes the
// parts that depend on the user's names.
#pragma once

#include <set>

#include "code_text.h"
#include "hlsl.h"
#include "shader.h"

namespace impasto {

/// Puts Unity's includes before the code of a generated pass, and gives it its pragmas.
void open_surface_code(const Pass& pass, PreparedCode& code);

/// Adds the entry points to one variant of that code, whose keywords may change its structs and
/// functions. `properties` are the shader's. Throws `Error`.
void close_surface_code(const SurfaceProgram& surface, const std::set<std::string>& properties,
                        HlslSource& source);

}  // namespace impasto
