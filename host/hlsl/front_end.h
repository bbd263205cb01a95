// Source text to SPIR-V, through glslang.
#pragma once

#include "hlsl.h"
#include "spirv_module.h"

namespace impasto {

enum class ShaderStage { Vertex, Hull, Domain, Geometry, Fragment };

/// As in `#pragma vertex`.
const char* name_of(ShaderStage stage);
/// The name of the stage's function. Empty if the program lacks the stage.
const std::string& entry_of(const HlslSource& source, ShaderStage stage);

spirv::Words hlsl_to_spirv(const HlslSource& source, ShaderStage stage);
spirv::Words glsl_to_spirv(const std::string& file, const std::string& text, ShaderStage stage);

}  // namespace impasto
