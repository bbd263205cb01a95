// What both backends must agree on about a draw.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "compiled.h"
#include "impasto/frame.h"

namespace impasto {

/// Throws `Error`, naming the rule that the frame breaks.
void validate(const Frame& frame);

/// Every stage of the program, in order.
std::vector<const Stage*> stages_of(const Program& program);

/// Writes a uniform's value among the stage's packed vectors, which start at `packed`.
void pack_value(const UniformSlot& slot, std::span<const glm::vec4> value, glm::vec4* packed);

/// Appends the stage's uniforms, `stage.uniform_vectors` in all.
void pack_uniforms(const Stage& stage, const Bindings& bindings, std::vector<glm::vec4>& packed);

/// Appends the uniforms of every stage before the fragment stage.
void pack_vertex_uniforms(const Draw& draw, std::vector<glm::vec4>& packed);

/// The uniforms and textures that the program reads, and that the bindings have no value for.
std::set<std::string> unset_inputs(const Program& program, const Bindings& bindings);

/// One binding for each of the program's texture units.
std::vector<TextureBinding> resolve_textures(const Program& program, const Bindings& bindings);

/// Whether shading may take a fragment away, or some of its samples.
bool may_discard(const Draw& draw);

/// Whether the tests must wait for the fragment shader: it writes depth, or it may discard a
/// fragment whose failure would change stencil.
bool is_late(const Draw& draw);

/// False when nothing that the fragment shader computes can matter.
bool needs_shading(const Draw& draw);

/// Whether a fragment that passes leaves nothing of the red, green and blue before it.
bool replaces_color(const RenderState& state);

/// Whether a tile-based deferred GPU would put off shading the draw's fragments.
bool may_pend(const Draw& draw);

/// By draw: whether all of its fragments must pass the depth test. They do under Always, and under
/// LEqual while the target's depths are all 1.
std::vector<bool> sure_to_pass_depth(const Frame& frame);

/// Applies a depth or stencil function, whose bits accept less, equal and greater.
constexpr bool holds(Compare function, std::uint32_t incoming, std::uint32_t stored) {
  const int relation = incoming < stored ? 1 : incoming == stored ? 2 : 4;
  return (static_cast<int>(function) & relation) != 0;
}

/// Whether the result is the same in any order: saturating sums of terms that ignore the
/// destination, minima and maxima.
bool commutes(const BlendEquation& equation);

/// Throws the error for a loop that passed its bound; `runaway` is the shader's report of it.
[[noreturn]] void fail_runaway(const Program& program, std::uint32_t runaway);

}  // namespace impasto
