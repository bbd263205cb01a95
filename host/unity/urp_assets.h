// The shaders and materials of URP's package. Impasto's own stand in for them, whether or not the
// project holds the package.
#pragma once

#include "impasto/scene.h"
#include "shader_library.h"

namespace impasto {

/// Each is null, or nothing, if the GUID is not that of one.
std::shared_ptr<const Shader> urp_shader(const std::string& guid, ShaderLibrary& shaders);
std::optional<Material> urp_material(const std::string& guid, ShaderLibrary& shaders);

/// Turns a material of the Standard shader into one of URP's Lit or Unlit, as an importer would.
void convert_to_urp(Material& material, ShaderLibrary& shaders);

}  // namespace impasto
