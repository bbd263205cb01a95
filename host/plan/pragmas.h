#pragma once

#include "code_text.h"

namespace impasto {

/// Unity passes over a pragma that it does not know, so a misspelt one fails in silence.
void warn_of_unknown_pragmas(const std::vector<Pragma>& pragmas, Diagnostics& diagnostics);

}  // namespace impasto
