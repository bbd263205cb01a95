#include "images.h"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <cstring>
#include <glm/glm.hpp>
#include <memory>

#include "color.h"
#include "fail.h"
#include "files.h"
#include "impasto/limits.h"

namespace impasto {
namespace {

std::size_t row_bytes(const Texture& image) { return image.width * texel_bytes(image.format); }

glm::vec4 texel(const Texture& image, int x, int y) {
  const std::size_t row = (y + image.height) % image.height;
  const std::uint8_t* bytes =
      &image.bytes[row * row_bytes(image) +
                   (x + image.width) % image.width * texel_bytes(image.format)];
  glm::vec4 color = glm::vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0F;
  if (image.format == TexelFormat::Rgba32F)
    std::memcpy(static_cast<void*>(&color), bytes, sizeof color);
  return color;
}

float brightness(const Texture& image, int x, int y) {
  const glm::vec4 color = texel(image, x, y);
  return (color.r + color.g + color.b) / 3;
}

}  // namespace

Texture decode_image(std::string_view bytes, const std::string& what,
                     const SourceLocation& named_at) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int size = static_cast<int>(bytes.size());
  Texture image;
  int channels = 0;
  if (stbi_info_from_memory(data, size, &image.width, &image.height, &channels) != 0 &&
      std::max(image.width, image.height) > limits::kMaxSide) {
    fail(named_at,
         fmt::format("{} is {}x{}, over the limit of {} pixels a side", what, image.width,
                     image.height, limits::kMaxSide),
         "limit");
  }
  const bool hdr = stbi_is_hdr_from_memory(data, size) != 0;
  image.format = hdr ? TexelFormat::Rgba32F : TexelFormat::Rgba8;
  const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
      hdr ? static_cast<void*>(
                stbi_loadf_from_memory(data, size, &image.width, &image.height, &channels, 4))
          : stbi_load_from_memory(data, size, &image.width, &image.height, &channels, 4),
      stbi_image_free);
  if (!pixels || image.width < 1 || image.height < 1) {
    fail(named_at,
         fmt::format("cannot decode {}: {}", what, pixels ? "it is empty" : stbi_failure_reason()),
         "image", "the formats are PNG, JPEG, TGA, BMP, PSD and HDR");
  }
  image.bytes.reserve(row_bytes(image) * image.height);
  for (int row = image.height - 1; row >= 0; --row) {
    const std::uint8_t* first =
        static_cast<const std::uint8_t*>(pixels.get()) + row * row_bytes(image);
    image.bytes.insert(image.bytes.end(), first, first + row_bytes(image));
  }
  return image;
}

Texture load_image(const std::filesystem::path& file, const SourceLocation& named_at) {
  return decode_image(read_bytes(file, named_at), fmt::format("'{}'", file.string()), named_at);
}

Texture stack_images(TextureKind kind, std::span<const Texture> images,
                     const SourceLocation& named_at) {
  const Texture& first = images.front();
  const bool strip = images.size() == 1;
  const int side = std::min(first.width, first.height);
  Texture stack{
      kind, first.format, strip ? side : first.width, strip ? side : first.height,
      strip ? std::max(first.width, first.height) / side : static_cast<int>(images.size())};
  const auto like_first = [&](const Texture& image) {
    return image.width == first.width && image.height == first.height &&
           image.format == first.format;
  };
  if (!std::ranges::all_of(images, like_first) ||
      (strip && std::max(first.width, first.height) % side != 0)) {
    fail(named_at, "the layers must be images of one size, or squares in one strip", "image");
  }
  if (kind == TextureKind::Cube && (stack.layers != 6 || stack.width != stack.height)) {
    fail(named_at, "a cube map needs six square faces, in the order +X, -X, +Y, -Y, +Z, -Z",
         "image");
  }
  for (int layer = 0; layer < stack.layers; ++layer) {
    const Texture& image = images[strip ? 0 : layer];
    const bool across = image.width > image.height;
    const int left = strip && across ? layer * side : 0;
    const int bottom = strip && !across ? image.height - (layer + 1) * side : 0;
    for (int row = 0; row < stack.height; ++row) {
      // A cube's faces are the one kind of image that OpenGL stores from the top.
      const int y = bottom + (kind == TextureKind::Cube ? stack.height - 1 - row : row);
      const std::uint8_t* start =
          &image.bytes[y * row_bytes(image) + left * texel_bytes(image.format)];
      stack.bytes.insert(stack.bytes.end(), start, start + row_bytes(stack));
    }
  }
  return stack;
}

Texture with_opacity(const Texture* color, const Texture& mask) {
  bool has_alpha = false;
  for (int i = 0; i < mask.width * mask.height; ++i)
    has_alpha |= texel(mask, i % mask.width, i / mask.width).a < 1;
  const Texture& shape = color != nullptr && color->width > mask.width ? *color : mask;
  Texture result{.width = shape.width, .height = shape.height};
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      const auto nearest = [&](const Texture& image) {
        return texel(image, x * image.width / shape.width, y * image.height / shape.height);
      };
      const glm::vec4 rgb = color != nullptr ? nearest(*color) : glm::vec4(1);
      const float alpha = has_alpha ? nearest(mask).a : nearest(mask).g;
      result.bytes.insert(result.bytes.end(),
                          {to_unorm8(rgb.r), to_unorm8(rgb.g), to_unorm8(rgb.b), to_unorm8(alpha)});
    }
  }
  return result;
}

Texture normals_from_height(const Texture& image, SlopeFilter filter, float bumpiness) {
  constexpr float kTexelsHigh = 16;  // How far white stands above black, at a bumpiness of 1.
  const float side_weight = filter == SlopeFilter::Sobel ? 0.25F : 0;
  Texture normals{.width = image.width, .height = image.height};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      glm::vec2 slope(0);
      for (int side = -1; side <= 1; ++side) {
        const glm::vec2 rise(
            brightness(image, x + 1, y + side) - brightness(image, x - 1, y + side),
            brightness(image, x + side, y + 1) - brightness(image, x + side, y - 1));
        slope += rise / 2.0F * (side == 0 ? 1 - 2 * side_weight : side_weight);
      }
      const glm::vec3 n =
          glm::normalize(glm::vec3(-slope * bumpiness * kTexelsHigh, 1)) * 0.5F + 0.5F;
      normals.bytes.insert(normals.bytes.end(),
                           {to_unorm8(n.x), to_unorm8(n.y), to_unorm8(n.z), 255});
    }
  }
  return normals;
}

}  // namespace impasto
