// Which of a program's variants some enabled keywords select.
#pragma once

#include <set>

#include "code_text.h"

namespace impasto {

using Keywords = std::set<std::string>;

/// Enabled for an object that has no light in its harmonics but the ambient colour. Impasto's own
/// programs then spare themselves evaluating them.
inline constexpr const char* kFlatAmbient = "IMPASTO_FLAT_AMBIENT";

/// The keywords that are defined in the variant. Throws `Error`.
Keywords select_keywords(const std::vector<Pragma>& pragmas, const Keywords& enabled);

}  // namespace impasto
