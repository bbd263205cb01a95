// Texture data in host memory, and the sampler state that it is read with.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace impasto {

/// `Flat` is a 2D texture, `Volume` a 3D one, and `Array` an array of 2D ones.
enum class TextureKind : std::uint8_t { Flat, Cube, Volume, Array };
enum class TexelFormat : std::uint8_t { Rgba8, Rgba32F };

constexpr std::size_t texel_bytes(TexelFormat format) {
  return format == TexelFormat::Rgba8 ? 4 : 16;
}

/// Holds the top mip level only. The others are made when a frame is loaded.
struct Texture {
  TextureKind kind = TextureKind::Flat;
  TexelFormat format = TexelFormat::Rgba8;
  int width = 1, height = 1;
  int layers = 1;  ///< Slices; six for a cube, in the order +X, −X, +Y, −Y, +Z, −Z.
  std::vector<std::uint8_t> bytes;  ///< The row at v = 0 comes first.
};

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror, MirrorOnce };
enum class Filter : std::uint8_t { Point, Bilinear, Trilinear };

struct Sampler {
  Wrap wrap_u = Wrap::Repeat, wrap_v = Wrap::Repeat;
  Filter filter = Filter::Bilinear;
  bool mipmaps = true;
  auto operator<=>(const Sampler&) const = default;
};

}  // namespace impasto
