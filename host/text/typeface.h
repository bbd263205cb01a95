// A TrueType or OpenType file, through FreeType.
#pragma once

#include "font.h"

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace impasto {

/// A glyph's coverage or distance field, with the bottom row first.
struct GlyphBitmap {
  glm::ivec2 low{0}, size{0};  ///< In pixels, from the pen.
  std::vector<std::uint8_t> values;
};

class Typeface {
 public:
  /// Throws `Error`, at `file`, if the bytes are no scalable font.
  Typeface(std::string bytes, const std::string& file);
  /// Liberation Sans, which has the metrics of Arial, Unity's default.
  static std::shared_ptr<Typeface> stand_in(bool bold = false);

  /// Lengths are in ems, here and below.
  LineMetrics metrics() const;
  bool has(char32_t code) const;
  float advance(char32_t code) const;
  float kerning(char32_t code, char32_t next) const;

  /// At `size` pixels to the em, with its strokes thickened by `embolden` pixels.
  GlyphBitmap coverage(char32_t code, int size, float embolden) const;
  /// 128 on the outline, and falling to 0 at `spread` pixels outside it.
  GlyphBitmap distances(char32_t code, int size, int spread) const;

 private:
  std::string bytes_;
  std::shared_ptr<FT_LibraryRec_> library_;
  std::shared_ptr<FT_FaceRec_> face_;
};

/// The textures that glyphs are drawn into: white, with the glyphs in alpha. Each is filled shelf
/// by shelf, and another is begun when it is full.
class GlyphPages {
 public:
  /// The glyph's `place` is in pixels, and includes a clear border of one.
  Glyph add(const GlyphBitmap& bitmap);

 private:
  std::shared_ptr<Texture> page_;
  glm::ivec2 pen_{0};
  int shelf_top_ = 0;
};

}  // namespace impasto
