// Maps Unity's built-in shaders, as a .mat file refers to them, onto Impasto's stand-ins.
#pragma once

#include "impasto/scene.h"
#include "shader_library.h"

namespace impasto {

/// The GUID by which a .mat file refers to a built-in shader. The fileID beside it says which one.
inline constexpr std::string_view kBuiltInGuid = "0000000000000000f000000000000000";

/// Impasto's stand-in for the built-in shader whose fileID is `id`. Fails as unsupported if there
/// is none.
std::shared_ptr<const Shader> built_in_by_id(int id, ShaderLibrary& shaders,
                                             const SourceLocation& named_at);

/// Converts the values that Unity saved for built-in shader `id` to those that its stand-in
/// expects.
void adapt_to_built_in(int id, Material& material, const SourceLocation& where,
                       Diagnostics& diagnostics);

}  // namespace impasto
