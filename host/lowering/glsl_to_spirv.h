// GLSL to SPIR-V, through glslang.
#pragma once

#include "glsl_stage.h"
#include "spirv_module.h"

namespace impasto {

/// A uniform's initializer: its numbers in order, with a matrix's by columns.
using InitialValues = std::map<std::string, std::vector<double>>;

struct SpirvStage {
  spirv::Words words;
  const hlsl::GlslStage* hlsl = nullptr;  ///< What it was made from; null for a user's GLSL.
  InitialValues initial;
};

/// Each throws `Error`. The first is for a user's text.
SpirvStage glsl_to_spirv(const std::string& file, const std::string& text, ShaderStage stage);
SpirvStage glsl_to_spirv(const hlsl::GlslStage& translated, ShaderStage stage);

}  // namespace impasto
