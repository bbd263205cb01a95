// Unity's built-in shaders as a .mat file knows them, and how Impasto's stand in for them.
#pragma once

#include "impasto/scene.h"
#include "shader_library.h"

namespace impasto {

inline constexpr std::string_view kBuiltInGuid = "0000000000000000f000000000000000";

/// Fails as unsupported, by its name if that is known, where Impasto has no such shader.
std::shared_ptr<const Shader> built_in_by_id(int id, ShaderLibrary& shaders,
                                             const SourceLocation& named_at);

/// Turns the values that Unity saved for that shader into those of Impasto's.
void adapt_to_built_in(int id, Material& material, const SourceLocation& where,
                       Diagnostics& diagnostics);

}  // namespace impasto
