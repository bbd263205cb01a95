// Reads a `Capture`'s pixels, whatever its colour format.
#include "impasto/capture.h"

#include <cstring>
#include <glm/common.hpp>
#include <glm/packing.hpp>

namespace impasto {

bool Capture::is_flat() const {
  for (std::size_t pixel = 1; pixel < pixel_count(); ++pixel) {
    if (glm::vec3(color_at(pixel)) != glm::vec3(color_at(0))) return false;
  }
  return true;
}

glm::vec4 Capture::color_at(std::size_t pixel) const {
  if (format != ColorFormat::Rgba16F) {
    const std::uint8_t* bytes = &color[pixel * 4];
    return glm::vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0F;
  }
  std::array<std::uint32_t, 2> words{};
  std::memcpy(words.data(), &color[pixel * sizeof words], sizeof words);
  return {glm::unpackHalf2x16(words[0]), glm::unpackHalf2x16(words[1])};
}

StoredPixel Capture::stored_at(std::size_t pixel) const {
  const glm::vec4 value = color_at(pixel);
  return {format == ColorFormat::Rgba16F ? value : glm::round(value * 255.0F), depth[pixel],
          stencil[pixel]};
}

}  // namespace impasto
