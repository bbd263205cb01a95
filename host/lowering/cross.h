// SPIR-V to a GLSL function, through SPIRV-Cross.
#pragma once

#include "compiled.h"
#include "glsl_to_spirv.h"

namespace impasto {

struct GlslFunction {
  std::string text;                   ///< Defines `void im_main()`, its variables and its samplers.
  std::vector<TextureSlot> textures;  ///< Bound to consecutive units from `first_unit`.
};

GlslFunction to_glsl(const spirv::Module& module, const SpirvStage& source,
                     std::uint32_t first_unit, const SourceLocation& where);

}  // namespace impasto
