#include "bitmap_font.h"

namespace impasto {
namespace {

float whole_size(float size) {
  constexpr float kLargest = 500;  // Unity's limit.
  return std::clamp(std::floor(size), 1.0F, kLargest);
}

}  // namespace

BitmapFont::BitmapFont(std::shared_ptr<Typeface> regular, std::shared_ptr<Typeface> bold,
                       std::shared_ptr<Typeface> fallback)
    : regular_(std::move(regular)),
      bold_(std::move(bold)),
      fallback_(std::move(fallback)),
      in_ems_(regular_->metrics()) {}

const Typeface& BitmapFont::face_for(char32_t code, bool bold) const {
  return !regular_->has(code) ? *fallback_ : bold && bold_ ? *bold_ : *regular_;
}

float BitmapFont::emboldening(const TextStyle& style) const {
  constexpr float kEms = 1.0F / 24;
  return style.bold && !bold_ ? whole_size(style.size) * kEms : 0;
}

LineMetrics BitmapFont::metrics(float size) {
  const glm::vec4 pixels = glm::round(
      glm::vec4(in_ems_.ascent, in_ems_.descent, in_ems_.line_height, in_ems_.cap_height) *
      whole_size(size));
  // Unity counts the gap between lines as part of the descent.
  return {pixels.x, std::min(pixels.x - pixels.z, 0.0F), pixels.z, pixels.w};
}

float BitmapFont::advance(char32_t code, char32_t next, const TextStyle& style) {
  const Typeface& face = face_for(code, style.bold);
  const float size = whole_size(style.size);
  return std::round(face.advance(code) * size + emboldening(style)) +
         std::round(face.kerning(code, next) * size);
}

Glyph BitmapFont::glyph(char32_t code, const TextStyle& style, float /*padding*/) {
  const auto size = static_cast<int>(whole_size(style.size));
  const auto [known, is_new] = glyphs_.try_emplace({code, size, style.bold});
  if (is_new) {
    known->second = pages_.add(face_for(code, style.bold).coverage(code, size, emboldening(style)));
    known->second.font = this;
  }
  return known->second;
}

}  // namespace impasto
