// Conversions between linear floats and stored colours.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/vec4.hpp>

namespace impasto {

inline double srgb_to_linear(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

inline double linear_to_srgb(double linear) {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

/// How Unity decodes a colour that a user gave: along the sRGB curve up to 1, and above that as a
/// power of 2.2.
inline double gamma_to_linear(double encoded) {
  return encoded < 1 ? srgb_to_linear(encoded) : std::pow(encoded, 2.2);
}

/// An sRGB colour in a scene's colour space.
inline glm::vec4 in_color_space(glm::vec4 color, bool linear) {
  for (int c = 0; c < 3 && linear; ++c) color[c] = static_cast<float>(gamma_to_linear(color[c]));
  return color;
}

inline double linear_to_gamma(double linear) {
  return linear < 1 ? linear_to_srgb(linear) : std::pow(linear, 1 / 2.2);
}

/// Clamps, and rounds ties to even. NaN gives 0.
inline std::uint8_t to_unorm8(float value) {
  return static_cast<std::uint8_t>(std::nearbyint((value > 0 ? std::min(value, 1.0F) : 0) * 255));
}

}  // namespace impasto
