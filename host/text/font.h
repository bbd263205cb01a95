// What laying out text needs of a font. Lengths are in the units of the font size.
#pragma once

#include "impasto/scene.h"
#include "quads.h"

namespace impasto {

/// How a run of characters is set.
struct TextStyle {
  float size = 14;
  bool bold = false, italic = false, underline = false, strikethrough = false;
  float rise = 0;  ///< Of the baseline.
  glm::vec4 color{1};
  bool operator==(const TextStyle&) const = default;
};

struct LineMetrics {
  float ascent = 0, descent = 0;  ///< The descent is negative.
  float line_height = 0;          ///< From one baseline to the next.
  float cap_height = 0;
};

class Font;

struct Glyph {
  Area place;  ///< Of its quad, from the pen on the baseline; empty for a space.
  Area uv;
  std::shared_ptr<const Texture> page;
  const Font* font = nullptr;  ///< The one that has it, which may be a fallback.
  float texel = 1;             ///< The length of one texel of the page.
};

class Font {
 public:
  virtual ~Font() = default;

  virtual LineMetrics metrics(float size) = 0;
  /// How far the pen moves. `next` is the following character, for kerning, or 0.
  virtual float advance(char32_t code, char32_t next, const TextStyle& style) = 0;
  /// Draws the glyph into a page of the font's atlas, if it is not there yet. A distance field's
  /// quad reaches `padding` texels past the glyph.
  virtual Glyph glyph(char32_t code, const TextStyle& style, float padding) = 0;
  /// If not, another font's glyph or a box stands in.
  virtual bool has(char32_t code) = 0;
  /// How far an italic glyph leans, for each unit of height.
  virtual float slant() const = 0;
};

}  // namespace impasto
