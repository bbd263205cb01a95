// A sprite: a part of a texture, with a pivot, borders and a mesh.
#pragma once

#include "impasto/scene.h"
#include "quads.h"

namespace impasto {

/// Lengths are in pixels of the image file, whatever size it was imported at.
struct Sprite {
  MaterialTexture texture;
  Area uv = kUnitArea;
  glm::vec2 size{1};
  glm::vec2 pivot{0.5F};  ///< As shares of `size`.
  glm::vec4 border{0};    ///< Left, bottom, right and top.
  float pixels_per_unit = 100;
  /// Its triangles, three corners each and clockwise, as shares of `size`. None for a plain quad.
  std::vector<glm::vec2> triangles;
  bool is_traced =
      false;  ///< `triangles` are Impasto's likeness of a mesh that Unity does not save.
  /// The atlas that Unity packs it into; else empty. Impasto draws from the sprite's own texture.
  std::string atlas;
  std::string name;  ///< In a sheet of several; else empty.

  /// Its rectangle in units, about its pivot.
  Area area() const {
    return {-pivot * size / pixels_per_unit, (1.0F - pivot) * size / pixels_per_unit};
  }
  std::shared_ptr<const SpriteRect> rect() const {
    return std::make_shared<SpriteRect>(SpriteRect{name, uv.low, uv.high});
  }
  /// The shares of `size` that its triangles span.
  Area trimmed() const;
};

/// Adds the sprite's own mesh, with its rectangle at `place`.
void add_sprite(Mesh& mesh, const Sprite& sprite, const Area& place);

/// How a sprite's middle fills a larger or smaller rectangle, between borders that keep their size.
struct Slicing {
  float pixels_per_unit = 100;
  bool tiled = false;  ///< The middle repeats, and is not stretched.
  /// For whole tiles that stretch: how much of a further tile must fit before it is added.
  std::optional<float> stretch_threshold;
  bool sides = true, centre = true;  ///< Which of the nine parts are made.
  Area kept = kUnitArea;  ///< The shares of the sprite that are drawn, unless it is tiled.
};

void add_slices(Mesh& mesh, const Sprite& sprite, const Area& place, const Slicing& slicing);

/// Which part of a filled Image shows. The enum and `origin` are numbered as Unity saves them.
struct Fill {
  enum class Method : std::uint8_t { Horizontal, Vertical, Radial90, Radial180, Radial360 };
  Method method = Method::Radial360;
  int origin = 0;
  bool clockwise = true;
  float amount = 1;
};

void add_fill(Mesh& mesh, const Area& place, const Area& uv, const Fill& fill);

}  // namespace impasto
