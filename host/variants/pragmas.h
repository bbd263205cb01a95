// Checks a program's `#pragma` lines, and reads those that choose its platforms and shader model.
#pragma once

#include "variants.h"

namespace impasto {

/// Unity ignores a pragma that it does not know, so a misspelt one fails in silence. This warns of
/// unknown pragmas, of pragmas that a plain `#include` hides, and of a surface program's bad
/// options. Throws `Error` for `#pragma surface` inside a Pass.
void check_pragmas(const Pass& pass, const PassCode& code, Diagnostics& diagnostics);

/// The `only_renderers` or `exclude_renderers` that keeps the program off the platform; else null.
const Pragma* excluding_pragma(const std::vector<Pragma>& pragmas,
                               std::string_view platform = "glcore");

/// The line that defines SHADER_TARGET: ten times the shader model that the pragmas ask for.
std::string shader_target_line(const std::vector<Pragma>& pragmas);

}  // namespace impasto
