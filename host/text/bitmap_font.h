// The font of a Text or a TextMesh. Each size is drawn anew, and all lengths are whole pixels.
#pragma once

#include "typeface.h"

namespace impasto {

class BitmapFont final : public Font {
 public:
  /// `bold` may be null; bold glyphs are then the regular ones, thickened. `fallback` lends the
  /// glyphs that `regular` lacks.
  BitmapFont(std::shared_ptr<Typeface> regular, std::shared_ptr<Typeface> bold,
             std::shared_ptr<Typeface> fallback);

  LineMetrics metrics(float size) override;
  float advance(char32_t code, char32_t next, const TextStyle& style) override;
  Glyph glyph(char32_t code, const TextStyle& style, float padding) override;
  bool has(char32_t code) override { return regular_->has(code); }
  float slant() const override { return 0.21F; }

 private:
  const Typeface& face_for(char32_t code, bool bold) const;
  /// By how many pixels the glyph's strokes are thickened.
  float emboldening(const TextStyle& style) const;

  std::shared_ptr<Typeface> regular_, bold_, fallback_;
  LineMetrics in_ems_;
  GlyphPages pages_;
  std::map<std::tuple<char32_t, int, bool>, Glyph> glyphs_;  ///< By character, size and boldness.
};

}  // namespace impasto
