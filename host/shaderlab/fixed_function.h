// ShaderLab's fixed-function commands, such as SetTexture and Lighting. As in Unity, a pass that
// has no program of its own gets one that is generated from them.
#pragma once

#include "lexer.h"

namespace impasto {

/// If `command` is a fixed-function one, reads its arguments into `block` and returns true.
bool parse_fixed_function(const Token& command, Lexer& lexer, FixedFunction& block);

/// Gives a program to each pass that draws and has none.
void generate_fixed_function_programs(Shader& shader);

}  // namespace impasto
