// Where on a quad its texture can show, once it is filtered.
#pragma once

#include "impasto/scene.h"
#include "quads.h"

namespace impasto {

/// What a filtered texel needs if it is to change a pixel.
struct Showing {
  enum class Ink : std::uint8_t { Any, NotBlack, NotWhite };
  int least_alpha = 1;  ///< Of 255; 0 if alpha does not matter.
  Ink ink = Ink::Any;
  bool either = false;  ///< One of the two is enough.
  auto operator<=>(const Showing&) const = default;
};

bool has_clear_texels(const Texture& texture);

/// The last mipmap level at which a picture of this many texels is still `smallest` pixels across.
int last_level_for(glm::vec2 texels, int smallest);

class VisibleTexels {
 public:
  VisibleTexels(const Texture& texture, const Showing& showing);

  /// Adds rectangles, as shares of the quad, outside which nothing shows. The quad's corners have
  /// the texture coordinates `uv`, which may be mirrored or repeat.
  void add_parts(const Area& uv, const Sampler& sampler, int last_level, std::vector<Area>& parts);

 private:
  /// For each texel, a bit if it has enough alpha and a bit if it has ink. A texel of a further
  /// level has those of all that it is made of.
  struct Level {
    glm::ivec2 size;
    std::vector<std::uint8_t> bits;
  };

  void add_level();
  void add_level_parts(const Level& level, const Area& uv, const Sampler& sampler,
                       std::vector<Area>& parts) const;

  bool either_;
  std::vector<Level> levels_;
};

}  // namespace impasto
