#include "distance_font.h"

namespace impasto {

const FontAsset::Entry* DistanceFont::find_own(char32_t code) {
  if (const auto known = asset_.glyphs.find(code); known != asset_.glyphs.end())
    return &known->second;
  if (!asset_.source || !asset_.source->has(code)) return nullptr;
  constexpr float kLargest = 512, kWidestSpread = 32;  // The second is FreeType's limit.
  const float size = std::clamp(std::round(asset_.point_size), 1.0F, kLargest);
  const float spread = std::clamp(std::round(asset_.padding + 1), 2.0F, kWidestSpread);
  const Glyph drawn =
      pages_.add(asset_.source->distances(code, static_cast<int>(size), static_cast<int>(spread)));
  FontAsset::Entry entry{.advance = asset_.source->advance(code) * size,
                         .scale = asset_.point_size / size,
                         .page = drawn.page};
  if (drawn.page) {
    entry.place = drawn.place.inset(glm::vec4(spread + 1));
    entry.uv = drawn.uv.inset(glm::vec4((spread + 1) / static_cast<float>(drawn.page->width)));
  }
  return &(asset_.glyphs[code] = entry);
}

DistanceFont::Found DistanceFont::find(char32_t code) {
  if (const FontAsset::Entry* own = find_own(code)) return {this, own};
  for (DistanceFont* font : fallbacks_) {
    if (const FontAsset::Entry* lent = font->find_own(code)) return {font, lent};
  }
  return {};
}

DistanceFont::Found DistanceFont::find_or_box(char32_t code) {
  for (const char32_t tried : {code, U'\u25A1', U' '}) {
    if (const Found found = find(tried); found.second != nullptr) return found;
  }
  static const FontAsset::Entry kNothing;
  return {this, &kNothing};
}

LineMetrics DistanceFont::metrics(float size) {
  const LineMetrics& own = asset_.metrics;
  const float texel = texel_at(size);
  return {own.ascent * texel, own.descent * texel, own.line_height * texel, own.cap_height * texel};
}

float DistanceFont::advance(char32_t code, char32_t next, const TextStyle& style) {
  const auto [font, entry] = find_or_box(code);
  const FontAsset& asset = font->asset_;
  const auto pair = asset.kerning.find({code, next});
  const float kerning = pair != asset.kerning.end() ? pair->second : 0;
  return (entry->advance * entry->scale + kerning) * font->texel_at(style.size) +
         (asset.normal_spacing + (style.bold ? asset.bold_spacing : 0)) * style.size / 100;
}

Glyph DistanceFont::glyph(char32_t code, const TextStyle& style, float padding) {
  const auto [font, entry] = find_or_box(code);
  if (!entry->page || entry->place.empty()) return {};
  // A heavier weight moves the edge out through the field, and the quad grows with it.
  const FontAsset& asset = font->asset_;
  const float field = asset.padding + 1;
  padding =
      std::min(padding + (style.bold ? asset.bold_weight : asset.normal_weight) / 4 * field, field);
  const float texel = font->texel_at(style.size) * entry->scale;
  const glm::vec2 margin = padding / glm::vec2(entry->page->width, entry->page->height);
  return {{(entry->place.low - padding) * texel, (entry->place.high + padding) * texel},
          {entry->uv.low - margin, entry->uv.high + margin},
          entry->page,
          font,
          texel};
}

}  // namespace impasto
