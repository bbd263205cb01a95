// A TextMeshPro font: glyphs as distance fields in an atlas, which serve every size.
#pragma once

#include "typeface.h"

namespace impasto {

/// What a font asset saves. Lengths are in texels of its atlas.
struct FontAsset {
  struct Entry {
    Area place, uv;  ///< Both without padding.
    float advance = 0, scale = 1;
    std::shared_ptr<const Texture> page;
  };
  float point_size = 86;  ///< Texels to the em.
  float scale = 1;
  float padding = 9;  ///< The distance field reaches this far past each glyph.
  LineMetrics metrics;
  float normal_weight = 0, bold_weight = 0.75F;
  float normal_spacing = 0, bold_spacing = 7, slant = 35;  ///< In hundredths of an em.
  std::map<char32_t, Entry> glyphs;
  std::map<std::pair<char32_t, char32_t>, float> kerning;
  /// Draws the glyphs that the atlas lacks, as a dynamic font does. May be null.
  std::shared_ptr<Typeface> source;
};

class DistanceFont final : public Font {
 public:
  explicit DistanceFont(FontAsset asset) : asset_(std::move(asset)) {}

  const FontAsset& asset() const { return asset_; }
  /// Fallbacks are tried in the order in which they are added. Each must outlive this font.
  void add_fallback(DistanceFont& font) { fallbacks_.push_back(&font); }

  LineMetrics metrics(float size) override;
  float advance(char32_t code, char32_t next, const TextStyle& style) override;
  Glyph glyph(char32_t code, const TextStyle& style, float padding) override;
  bool has(char32_t code) override { return find(code).second != nullptr; }
  float slant() const override { return asset_.slant / 100; }

 private:
  using Found = std::pair<const DistanceFont*, const FontAsset::Entry*>;

  float texel_at(float size) const { return size / asset_.point_size * asset_.scale; }
  const FontAsset::Entry* find_own(char32_t code);
  Found find(char32_t code);
  /// Like `find`, but a box or a space stands in for a missing glyph.
  Found find_or_box(char32_t code);

  FontAsset asset_;
  std::vector<DistanceFont*> fallbacks_;
  GlyphPages pages_;
};

}  // namespace impasto
