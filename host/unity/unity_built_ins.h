// Maps Unity's built-in shaders, materials and textures, as its files refer to them, onto Impasto's
// stand-ins.
#pragma once

#include "impasto/scene.h"
#include "shader_library.h"

namespace impasto {

/// Impasto's stand-in for the built-in shader whose fileID is `id`. Fails as unsupported if there
/// is none.
std::shared_ptr<const Shader> built_in_by_id(std::int64_t id, ShaderLibrary& shaders,
                                             const SourceLocation& named_at);

/// Converts the values that Unity saved for built-in shader `id` to those that its stand-in
/// expects.
void adapt_to_built_in(std::int64_t id, Material& material, const SourceLocation& where,
                       Diagnostics& diagnostics);

/// Fails as unsupported if Impasto lacks the material with that fileID.
Material built_in_material(std::int64_t id, ShaderLibrary& shaders, const SourceLocation& named_at);
/// Default-Material, which a new object gets.
Material default_material(ShaderLibrary& shaders);
/// The magenta that Unity draws in place of a material that is not set.
Material error_material(ShaderLibrary& shaders);

/// Its `texture` is null if Impasto lacks the one with that fileID.
MaterialTexture built_in_texture(std::int64_t id);

}  // namespace impasto
