// Source text to SPIR-V, through glslang.
#pragma once

#include "hlsl.h"
#include "spirv_module.h"

namespace impasto {

enum class ShaderStage { Vertex, Fragment };

spirv::Words hlsl_to_spirv(const HlslSource& source, ShaderStage stage);
spirv::Words glsl_to_spirv(const std::string& file, const std::string& text, ShaderStage stage);

}  // namespace impasto
