// What the attributes and parameters of hull, domain and geometry functions declare.
#pragma once

#include "compiled.h"
#include "spirv_module.h"

namespace impasto {

/// How many corners an input or output has a value for; 0 if it has just one value.
std::uint32_t corners_of_variable(const spirv::Module& module, const spirv::Instruction& variable);

/// These fill in all but the stages. They throw `Error` for what is missing or cannot run.
Tessellation read_tessellation(const spirv::Module& hull, const spirv::Module& domain,
                               const SourceLocation& where);
Geometry read_geometry(const spirv::Module& module, const SourceLocation& where);

}  // namespace impasto
