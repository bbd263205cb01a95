// Wraps a program's functions as OpenGL's own shader stages.
#pragma once

#include <optional>

#include "compiled.h"
#include "gl_objects.h"

namespace impasto {

/// Uniform buffer bindings. The first serves every stage before the fragment stage.
inline constexpr GLuint kVertexUniforms = 0, kFragmentUniforms = 1;
/// An int uniform of a tessellated program: the id of the call's first patch.
inline constexpr const char* kFirstPatch = "first_patch";
/// The storage buffer binding of one word, where a shader reports a loop that passed its bound.
inline constexpr GLuint kRunawayReport = 0;
/// The storage buffer binding of an instanced draw's `pack_instances`.
inline constexpr GLuint kInstanceRows = 1;

/// The attribute locations that the program's mesh leaves free. They carry the first of the vertex
/// stage's instance vectors, as is quickest; any others are read from the storage buffer.
std::vector<GLuint> instance_locations(const Program& program);

/// What a draw needs of its fragment shader, beyond the program's own code.
struct NativeVariant {
  bool advanced_blending = false;
  /// The layers of `CountImages` that a fragment adds to, before it may be discarded and after.
  std::optional<int> layer_when_shaded, layer_when_kept;
  bool only_counts = false;  ///< The shader counts its fragment, and does nothing else.
  bool tests_early = false;  ///< A shader with side effects gets early tests only if it asks.
  bool multisampled = false;
  auto operator<=>(const NativeVariant&) const = default;
};

std::vector<gl::StageSource> native_stages(const Program& program, const NativeVariant& variant);

}  // namespace impasto
