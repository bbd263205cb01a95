// Works out the values, textures and keywords that a material gives its shader.
#pragma once

#include "color.h"
#include "impasto/frame.h"
#include "impasto/scene.h"
#include "shader.h"

namespace impasto {

/// The material with its defaults filled in, and with what Unity's editor would have set from its
/// properties: keywords from drawers, and state from Standard's rendering mode or URP's surface
/// options. Globals fill in whatever is still unset.
Material complete_material(const Material& material, const Globals& globals = {});

/// False where URP's editor turns the ShadowCaster pass off, as it does for a transparent Lit.
bool casts_shadows(const Material& material);

/// Gives the material the shader's default for each property that it has no value for.
void add_defaults(const Shader& shader, Material& material);

/// Whether a linear scene decodes the material's value of that name from sRGB.
bool is_srgb_value(const Material& material, const std::string& name);

/// The uniforms and textures of a material from `complete_material`. With `linear`, its sRGB
/// colours and textures are decoded.
Bindings material_bindings(const Material& material, bool linear);

/// Sets a texture, with its `_TexelSize` and an `_ST` that does not tile.
void bind_texture(Bindings& bindings, const std::string& name, const TextureBinding& texture,
                  int width, int height);

}  // namespace impasto
