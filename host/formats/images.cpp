#include "images.h"

#include <stb_image_resize.h>

#include <algorithm>
#include <cstring>
#include <glm/glm.hpp>
#include <numbers>

#include "color.h"
#include "fail.h"

namespace impasto {
namespace {

std::size_t row_bytes(const Texture& image) { return image.width * texel_bytes(image.format); }

// Coordinates wrap, so a neighbour just outside the image may be read.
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

void append(Texture& image, const glm::vec4& color) {
  if (image.format == TexelFormat::Rgba32F) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&color);
    image.bytes.insert(image.bytes.end(), bytes, bytes + sizeof color);
  } else {
    for (int c = 0; c < 4; ++c) image.bytes.push_back(to_unorm8(color[c]));
  }
}

// A copy of the image whose alpha is `alpha(x, y)`.
template <typename Alpha>
Texture with_alpha(const Texture& image, Alpha alpha) {
  Texture result{.format = image.format, .width = image.width, .height = image.height};
  result.bytes.reserve(image.bytes.size());
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      append(result, {glm::vec3(texel(image, x, y)), alpha(x, y)});
  }
  return result;
}

// `color_at` takes the face, and a texel's column and row from the top left.
template <typename ColorAt>
Texture make_cube(TexelFormat format, int side, ColorAt color_at) {
  Texture cube{TextureKind::Cube, format, side, side, 6};
  for (int face = 0; face < cube.layers; ++face) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) append(cube, color_at(face, x, y));
    }
  }
  return cube;
}

Texture cube_from_panorama(const Texture& image) {
  const int side = std::max(image.height / 2, 1);
  return make_cube(image.format, side, [&](int face, int x, int y) {
    const glm::vec2 p = (glm::vec2(x, y) + 0.5F) / static_cast<float>(side) * 2.0F - 1.0F;
    const glm::vec3 rays[] = {{1, -p.y, -p.x}, {-1, -p.y, p.x}, {p.x, 1, p.y},
                              {p.x, -1, -p.y}, {p.x, -p.y, 1},  {-p.x, -p.y, -1}};
    const glm::vec3 ray = glm::normalize(rays[face]);
    const glm::vec2 uv = 0.5F + glm::vec2(-std::atan2(ray.z, ray.x) / 2, std::asin(ray.y)) /
                                    std::numbers::pi_v<float>;
    const glm::vec2 place = uv * glm::vec2(image.width, image.height) - 0.5F;
    const glm::ivec2 low = glm::floor(place);
    const auto along_row = [&](int row) {
      row = std::clamp(row, 0, image.height - 1);
      return glm::mix(texel(image, low.x, row), texel(image, low.x + 1, row), glm::fract(place.x));
    };
    return glm::mix(along_row(low.y), along_row(low.y + 1), glm::fract(place.y));
  });
}

}  // namespace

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

std::optional<Texture> cube_from_image(const Texture& image) {
  if (image.width == 6 * image.height || image.height == 6 * image.width)
    return stack_images(TextureKind::Cube, {&image, 1}, {});
  if (image.width == 2 * image.height) return cube_from_panorama(image);
  const int side = image.width / 4;
  if (image.width != 4 * side || image.height != 3 * side) return {};
  return make_cube(image.format, side, [&](int face, int x, int y) {
    // The column and row, from the top left, of the faces +X, -X, +Y, -Y, +Z and -Z in the cross.
    const glm::ivec2 cells[] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};
    return texel(image, cells[face].x * side + x, image.height - 1 - (cells[face].y * side + y));
  });
}

Texture resized(const Texture& image, int width, int height) {
  Texture result{.format = image.format, .width = width, .height = height};
  result.bytes.resize(row_bytes(result) * height);
  const stbir_datatype type =
      image.format == TexelFormat::Rgba8 ? STBIR_TYPE_UINT8 : STBIR_TYPE_FLOAT;
  if (stbir_resize(image.bytes.data(), image.width, image.height, 0, result.bytes.data(), width,
                   height, 0, type, 4, STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP,
                   STBIR_EDGE_CLAMP, STBIR_FILTER_MITCHELL, STBIR_FILTER_MITCHELL,
                   STBIR_COLORSPACE_LINEAR, nullptr) == 0)
    throw std::bad_alloc();
  return result;
}

bool is_grey(const Texture& image) {
  constexpr float kNoise = 0.1F;  // Allows for the artefacts of a lossy format.
  for (int i = 0; i < image.width * image.height; ++i) {
    const glm::vec4 color = texel(image, i % image.width, i / image.width);
    if (std::abs(color.r - color.b) > kNoise || std::abs(color.g - color.b) > kNoise) return false;
  }
  return true;
}

Texture without_alpha(const Texture& image) {
  return with_alpha(image, [](int /*x*/, int /*y*/) { return 1.0F; });
}

Texture with_grey_as_alpha(const Texture& image) {
  return with_alpha(image, [&](int x, int y) { return brightness(image, x, y); });
}

Texture swizzled(const Texture& image, const Swizzle& swizzle) {
  Texture result{.format = image.format, .width = image.width, .height = image.height};
  result.bytes.reserve(image.bytes.size());
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const glm::vec4 t = texel(image, x, y);
      const std::array sources{t.r, t.g, t.b, t.a, 1 - t.r, 1 - t.g, 1 - t.b, 1 - t.a, 0.0F, 1.0F};
      const auto pick = [&](int c) { return sources.at(static_cast<std::size_t>(swizzle.at(c))); };
      append(result, {pick(0), pick(1), pick(2), pick(3)});
    }
  }
  return result;
}

// A breadth-first search outwards from the texels that are not wholly clear.
void dilate_colors(Texture& image) {
  if (image.format != TexelFormat::Rgba8) return;  // Images of floats have no alpha.
  const int count = image.width * image.height;
  const auto color_of = [&](int i) { return &image.bytes[static_cast<std::size_t>(i) * 4]; };
  std::vector<bool> colored(count);
  std::vector<int> queue;
  for (int i = 0; i < count; ++i) {
    colored[i] = color_of(i)[3] != 0;
    if (colored[i]) queue.push_back(i);
  }
  for (std::size_t next = 0; next < queue.size() && std::ssize(queue) < count; ++next) {
    const int from = queue[next];
    const int x = from % image.width;
    for (const int to : {x > 0 ? from - 1 : from, x + 1 < image.width ? from + 1 : from,
                         from - image.width, from + image.width}) {
      if (to < 0 || to >= count || colored[to]) continue;
      std::copy_n(color_of(from), 3, color_of(to));
      colored[to] = true;
      queue.push_back(to);
    }
  }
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
      append(result, {glm::vec3(rgb), alpha});
    }
  }
  return result;
}

Texture normals_from_height(const Texture& image, SlopeFilter filter, float bumpiness) {
  constexpr float kTexelsHigh = 16;  // How far white stands above black, at a bumpiness of 1.
  // Central differences. Sobel averages them over three rows or columns, with weights 1:2:1.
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
      append(normals, {n, 1});
    }
  }
  return normals;
}

}  // namespace impasto
