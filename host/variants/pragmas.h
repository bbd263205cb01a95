#pragma once

#include "variants.h"

namespace impasto {

/// Unity passes over a pragma that it does not know, so a misspelt one fails in silence. This warns
/// of those, of those in includes, and of a surface program's options. Throws `Error` for `#pragma
/// surface` inside a Pass.
void check_pragmas(const Pass& pass, const PassCode& code, Diagnostics& diagnostics);

/// The `only_renderers` or `exclude_renderers` that keeps the program off OpenGL; else null.
const Pragma* excluding_pragma(const std::vector<Pragma>& pragmas);

/// The line that defines SHADER_TARGET: ten times the shader model that the pragmas ask for.
std::string shader_target_line(const std::vector<Pragma>& pragmas);

}  // namespace impasto
