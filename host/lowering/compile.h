// The narrow way in to the shader compiler. Nothing outside this folder sees glslang or SPIR-V.
#pragma once

#include <memory>

#include "compiled.h"
#include "hlsl_source.h"

namespace impasto {

/// Throws `Error` with the user's file and line.
std::shared_ptr<const Program> compile_hlsl(const HlslSource& source);

/// The first complaint about a GLSL 4.50 compute shader, or nothing if it is valid.
std::optional<std::string> find_compute_error(const std::string& glsl);

}  // namespace impasto
