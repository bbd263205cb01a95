// Rewrites a hull, domain or geometry program into the forms that glslang translates rightly.
#pragma once

#include "front_end.h"

namespace impasto {

/// Every vertex that is appended to a stream goes through a function of this name.
inline constexpr std::string_view kAppendCheck = "impasto_Appended";

/// `text` is preprocessed. No edit moves a line. Throws `Error` for mistakes that glslang would
/// crash on, or would not explain.
std::string prepare_stage(std::string text, const HlslSource& source, ShaderStage stage);

}  // namespace impasto
