// What a card's draws say of its texture: which one shapes it, which texels show, and how small it
// gets on the screen.
#pragma once

#include "impasto/frame.h"
#include "visible_texels.h"

namespace impasto {

/// The material's texture that gives a draw its shape; null if it reads none that has a file.
const std::pair<const std::string, MaterialTexture>* shaping_texture(const Material& material,
                                                                     const Draw& draw);

/// Nothing if a fragment may have an effect whatever its texel: it is solid, or writes depth or
/// stencil and never clips.
std::optional<Showing> showing_in(const Draw& draw, const Material& material,
                                  const Texture& texture);

/// The area on screen that is drawn from each mipmap level, or from between it and the one before.
class LevelAreas {
 public:
  /// `texels` is how many the draw's first UVs span from 0 to 1.
  void add(const Frame& frame, const Draw& draw, glm::vec2 texels, Filter filter);
  /// Further levels draw under a thousandth of the area.
  int last_level() const;
  double total() const;

 private:
  std::array<double, 16> areas_{};
};

}  // namespace impasto
