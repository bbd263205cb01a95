// How a kernel reads the textures of its fragment stage, and the GLSL that does so.
//
// A dispatch has one set of bindings. So a texture that is simply bound ends a run when it changes,
// and the other ways exist to let the run go on.
#pragma once

#include <array>
#include <span>

#include "compiled.h"

namespace impasto::pipeline {

enum class Access : std::uint8_t {
  Bound,     ///< The driver samples the slot's own unit.
  Chosen,    ///< The driver samples one of several units, which the draw's row names.
  Constant,  ///< The texture has one texel, and the draw's row is its colour.
  Filtered,  ///< The kernel filters footprints, which the draw's row locates.
};

/// In the order of compute/shade/textures.glsl. `Repeat` needs a size that is a power of two.
enum class TexelWrap : std::uint8_t { Clamp, Repeat, RepeatAnySize };

struct SlotAccess {
  Access how = Access::Bound;
  // For `Filtered`.
  Filter filter = Filter::Point;
  bool mipmaps = false;
  std::array<TexelWrap, 2> wraps{};
  // For `Chosen`: the units that it has besides its own.
  std::uint32_t first_unit = 0, units = 0;
  auto operator<=>(const SlotAccess&) const = default;
};

/// By texture slot: whether it is a 2D texture that only the fragment stage reads, and only by
/// plain sampling. Any other slot must stay `Bound`.
std::vector<bool> replaceable_slots(const Program& program);

/// The program's `quad_glsl`, reading each slot as `slots` says. An empty list leaves it as it is.
std::string with_texture_access(const Program& program, std::span<const SlotAccess> slots);

}  // namespace impasto::pipeline
