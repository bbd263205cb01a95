// A material as its shader sees it.
#pragma once

#include "impasto/frame.h"
#include "impasto/scene.h"
#include "shader.h"

namespace impasto {

/// The material with its defaults filled in, and with what Unity's editor would have set from its
/// properties: keywords from drawers, and Standard's state from its rendering mode.
/// Globals fill in whatever is still unset.
Material complete_material(const Material& material, const Globals& globals = {});

/// Gives the material the shader's default for each property that it has no value for.
void add_defaults(const Shader& shader, Material& material);

/// For a completed material.
Bindings material_bindings(const Material& material, bool linear);

/// An sRGB colour in the scene's colour space.
glm::vec4 in_color_space(glm::vec4 color, bool linear);

/// Sets a texture with its `_TexelSize`.
void bind_texture(Bindings& bindings, const std::string& name, const TextureBinding& texture,
                  int width, int height);

}  // namespace impasto
