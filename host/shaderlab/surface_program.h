// Unity's surface shaders: what a `#pragma surface` line asks for, and the passes that follow from
// it.
#pragma once

#include "shader.h"

namespace impasto {

/// The blending that an `alpha` or `decal` option asks for.
enum class SurfaceBlend { Opaque, Fade, Premultiplied, DecalAdd, DecalBlend };

struct SurfaceProgram {
  SourceLocation where;  ///< Of the pragma.
  std::string function;  ///< The name of the surface function.
  std::string lighting;  ///< The lighting model, such as "Lambert" for `LightingLambert`.
  /// The names given by `vertex:`, `finalcolor:`, `tessellate:`, `tessphong:` and `alphatest:`, in
  /// that order; empty where the option is absent.
  std::string vertex, final_color, tessellate, phong, cutoff;
  SurfaceBlend blend = SurfaceBlend::Opaque;
  bool keep_alpha = false, add_shadow = false, half_as_view = false;
  bool no_forward = false, no_forward_add = false, full_shadows = false;
  bool no_shadow = false, no_ambient = false, no_vertex_lights = false, no_fog = false;
  bool no_instancing = false;
  Diagnostics warnings;  ///< Kept until the shader is drawn, and reported then.

  bool has_alpha() const {
    return blend == SurfaceBlend::Fade || blend == SurfaceBlend::Premultiplied;
  }
  bool is_decal() const { return blend != SurfaceBlend::Opaque && !has_alpha(); }
  bool is_standard() const { return lighting == "Standard" || lighting == "StandardSpecular"; }
};

/// Reads the pragma from a program or its shared code. Throws `Error`.
SurfaceProgram parse_surface_pragma(const Pass& block);

/// Replaces each surface program among the shader's passes with the passes that Unity generates.
void expand_surface_programs(Shader& shader);

}  // namespace impasto
