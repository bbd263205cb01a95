#include "canvas.h"

#include <stb_truetype.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "files.h"
#include "impasto/chart.h"
#include "os_paths.h"

namespace impasto {

std::span<const EmbeddedFile> embedded_fonts();

namespace {

const stbtt_fontinfo& font() {
  static const stbtt_fontinfo kFont = [] {
    stbtt_fontinfo info{};
    stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(embedded_fonts()[0].bytes.data()),
                   0);
    return info;
  }();
  return kFont;
}

float scale_for(int size) { return stbtt_ScaleForPixelHeight(&font(), static_cast<float>(size)); }

// Decodes UTF-8, by way of a path. Text that is not valid becomes one replacement character.
std::u32string letters_of(std::string_view text) {
  try {
    return utf8_path(text).u32string();
  } catch (const std::system_error&) {
    return U"\uFFFD";
  }
}

int advance_of(char32_t letter, int size) {
  int advance = 0;
  stbtt_GetCodepointHMetrics(&font(), static_cast<int>(letter), &advance, nullptr);
  return static_cast<int>(std::lround(static_cast<float>(advance) * scale_for(size)));
}

void blend_pixel(Picture& picture, int x, int y, Rgb color, float cover) {
  if (x < 0 || y < 0 || x >= picture.width || y >= picture.height) return;
  picture.at(x, y) = glm::round(glm::mix(glm::vec3(picture.at(x, y)), glm::vec3(color), cover));
}

}  // namespace

std::string_view picture_font() { return embedded_fonts()[0].bytes; }

Picture blank_picture(int width, int height) {
  return {width, height, std::vector(static_cast<std::size_t>(width) * height, kPaper)};
}

void paste(Picture& picture, const Picture& part, int left, int top) {
  for (int y = 0; y < part.height; ++y)
    std::copy_n(&part.at(0, y), part.width, &picture.at(left, top + y));
}

void fill(Picture& picture, const Rect& rect, Rgb color) {
  for (int i = 0; i < rect.width * rect.height; ++i)
    blend_pixel(picture, rect.x + i % rect.width, rect.y + i / rect.width, color, 1);
}

void stroke(Picture& picture, glm::dvec2 from, glm::dvec2 to, double radius, Rgb color) {
  const glm::ivec2 low = glm::max(glm::min(from, to) - radius - 1.0, 0.0);
  const glm::ivec2 high =
      glm::min(glm::max(from, to) + radius + 1.0, glm::dvec2(picture.width, picture.height));
  const glm::dvec2 along = to - from;
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      const glm::dvec2 offset = glm::dvec2(x, y) - from;
      const double share =
          std::clamp(glm::dot(offset, along) / std::max(glm::dot(along, along), 1e-9), 0.0, 1.0);
      const double cover = std::min(radius + 0.5 - glm::distance(offset, along * share), 1.0);
      if (cover > 0) blend_pixel(picture, x, y, color, static_cast<float>(cover));
    }
  }
}

void write_text(Picture& picture, std::string_view text, int left, int top, int size, Rgb color) {
  const float scale = scale_for(size);
  const int baseline = top + size * 4 / 5;
  for (const char32_t letter : letters_of(text)) {
    Rect box;
    unsigned char* cover = stbtt_GetCodepointBitmap(&font(), scale, scale, static_cast<int>(letter),
                                                    &box.width, &box.height, &box.x, &box.y);
    for (int i = 0; i < box.width * box.height; ++i) {
      blend_pixel(picture, left + box.x + i % box.width, baseline + box.y + i / box.width, color,
                  static_cast<float>(cover[i]) / 255);
    }
    stbtt_FreeBitmap(cover, nullptr);
    left += advance_of(letter, size);
  }
}

int text_width(std::string_view text, int size) {
  int width = 0;
  for (const char32_t letter : letters_of(text)) width += advance_of(letter, size);
  return width;
}

}  // namespace impasto
