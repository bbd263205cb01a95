// Parses a shader's Properties block, which declares a material's values and their defaults.
#pragma once

#include "lexer.h"

namespace impasto {

/// Reads a Properties block, from its `{`.
std::vector<Property> parse_properties(Lexer& lexer);

/// Reads `(x, y, z)` or `(x, y, z, w)`. A missing w is 1.
glm::vec4 parse_vector(Lexer& lexer);

}  // namespace impasto
