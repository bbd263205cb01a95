#pragma once

#include "code_text.h"
#include "shader.h"

namespace impasto {

/// Unity passes over a pragma that it does not know, so a misspelt one fails in silence. This warns
/// of those and of a surface program's options. Throws `Error` for `#pragma surface` inside a Pass.
void check_pragmas(const Pass& pass, const std::vector<Pragma>& pragmas, Diagnostics& diagnostics);

}  // namespace impasto
