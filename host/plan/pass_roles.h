// What the built-in forward renderer makes of a SubShader and its passes.
#pragma once

#include "variants.h"

namespace impasto {

/// `Foreign` is for another render pipeline. `Skipped` is for another path of the built-in one.
enum class PassRole { Unlit, Base, Vertex, Additive, Caster, Grab, Skipped, Foreign };

/// Whether such a pass draws the object to the camera once, whatever lights it has.
constexpr bool draws_color(PassRole role) { return role <= PassRole::Vertex; }

PassRole role_of(const Pass& pass, const SubShader& subshader);

/// Why a pass with the role `Skipped` or `Foreign` is not drawn.
Diagnostic why_skipped(const Pass& pass);

/// Why Unity itself would go on to the next SubShader.
struct Mismatch {
  Diagnostic cause;
  bool foreign = false;  ///< It is for URP or HDRP, where Unity would draw it.
};

/// For the built-in forward renderer on OpenGL. Throws `Error`.
std::optional<Mismatch> mismatch_of(const SubShader& subshader, VariantCache& variants);

}  // namespace impasto
