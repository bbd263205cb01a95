// Turns glslang's output into one valid, inlined function that always ends.
#pragma once

#include "glsl_to_spirv.h"

namespace impasto {

/// Outputs that legalizing adds. `discard` sets the first and carries on, as a helper lane would.
/// The second is 0, or one more than the index of a loop that passed its bound. The third
/// counts the passes of all loops.
inline constexpr const char* kDiscardedOutput = "@discarded";
inline constexpr const char* kRunawayOutput = "@runaway";
inline constexpr const char* kPassesOutput = "@passes";

/// Notes the places of loops and of a discard in `program`. Throws `Error` if the result is
/// invalid.
spirv::Module legalize(const SpirvStage& source, ShaderStage stage, Program& program);

}  // namespace impasto
