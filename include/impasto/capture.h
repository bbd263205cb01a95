// What running a frame leaves behind. Rows run from the top; (0, 0) is the top left.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec4.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "impasto/frame.h"

namespace impasto {

/// docs/reports.md defines each one.
enum class Counter : std::uint8_t {
  Rasterized,
  StencilFailed,
  DepthFailed,
  Discarded,
  Passed,
  Shaded
};

/// The names in reports, in the order of `Counter`.
inline constexpr std::array<std::string_view, 6> kCounterNames = {
    "rasterized", "stencil_failed", "depth_failed", "discarded", "passed", "shaded"};
inline constexpr std::size_t kCounterCount = kCounterNames.size();

template <typename T>
struct PerCounter : std::array<T, kCounterCount> {
  using std::array<T, kCounterCount>::operator[];
  T& operator[](Counter c) { return (*this)[static_cast<std::size_t>(c)]; }
  const T& operator[](Counter c) const { return (*this)[static_cast<std::size_t>(c)]; }
};
using Counts = PerCounter<std::uint64_t>;

/// How a draw's fragments reached the target.
enum class MergeMethod : std::uint8_t { Native, Tiled, InPlace, Lists };

struct DrawResult {
  MergeMethod merge = MergeMethod::Native;
  Counts counts{};  ///< Zero unless counted. The native backend counts only `Passed`.
  /// Triangles dropped for a NaN or infinite position. Only the compute backend can tell.
  std::uint32_t invalid_triangles = 0;
};

struct Capture {
  int width = 0, height = 0;
  ColorFormat format = ColorFormat::Rgba8;
  std::string renderer;
  std::vector<std::uint8_t> color;   ///< RGBA as stored: four bytes, or four halves, a pixel.
  std::vector<std::uint32_t> depth;  ///< 24 bits; 0 is near.
  std::vector<std::uint8_t> stencil;
  PerCounter<std::vector<std::uint32_t>> counts;  ///< For each pixel; empty unless counted.
  std::vector<DrawResult> draws;

  std::size_t pixel_count() const { return depth.size(); }
  std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }
  /// The stored colour as floats. sRGB values stay encoded.
  glm::vec4 color_at(std::size_t pixel) const;
};

}  // namespace impasto
