// Colour formats and blending: OpenGL 4.5, section 17.3.6, and KHR_blend_equation_advanced.
#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "reference.h"

namespace impasto::reference {
namespace {

float clamp01(float value) { return std::isnan(value) ? 0 : std::clamp(value, 0.0F, 1.0F); }

float srgb_value(double code) {
  const double c = code / 255;
  return static_cast<float>(c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4));
}

int srgb_code(float linear) {
  static const auto kMidpoints = [] {
    std::array<float, 255> values{};
    for (int code = 0; code < 255; ++code) values[code] = srgb_value(code + 0.5);
    return values;
  }();
  return static_cast<int>(std::ranges::upper_bound(kMidpoints, clamp01(linear)) -
                          kMidpoints.begin());
}

float half_value(int bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  float size = std::ldexp(static_cast<float>(exponent == 0 ? fraction : fraction + 1024),
                          std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return bits >= 0x8000 ? -size : size;
}

int half_bits(float value) {
  if (std::isnan(value)) return 0x7e00;
  const int sign = std::signbit(value) ? 0x8000 : 0;
  const float size = std::abs(value);
  if (size >= 65520) return sign | 0x7c00;
  const int exponent = size < 0x1p-14F ? -14 : std::ilogb(size);
  return sign |
         ((exponent + 14) * 1024 + static_cast<int>(std::lrint(std::ldexp(size, 10 - exponent))));
}

template <typename T>
T factor(BlendFactor which, int c, glm::vec<4, T> s, glm::vec<4, T> d, T one) {
  switch (which) {
    case BlendFactor::Zero: return 0;
    case BlendFactor::One: return one;
    case BlendFactor::SrcColor: return s[c];
    case BlendFactor::OneMinusSrcColor: return one - s[c];
    case BlendFactor::DstColor: return d[c];
    case BlendFactor::OneMinusDstColor: return one - d[c];
    case BlendFactor::SrcAlpha: return s.a;
    case BlendFactor::OneMinusSrcAlpha: return one - s.a;
    case BlendFactor::DstAlpha: return d.a;
    case BlendFactor::OneMinusDstAlpha: return one - d.a;
    case BlendFactor::SrcAlphaSaturate: return c == 3 ? one : std::min(s.a, one - d.a);
  }
  return 0;
}

template <typename T, typename Multiply>
glm::vec<4, T> basic(const BlendState& state, glm::vec<4, T> s, glm::vec<4, T> d, T one,
                     Multiply multiply) {
  glm::vec<4, T> result;
  for (int c = 0; c < 4; ++c) {
    const BlendEquation& equation = c < 3 ? state.color : state.alpha;
    const T src = multiply(s[c], factor(equation.src, c, s, d, one));
    const T dst = multiply(d[c], factor(equation.dst, c, s, d, one));
    switch (equation.op) {
      case BlendOp::Add: result[c] = src + dst; break;
      case BlendOp::Sub: result[c] = src - dst; break;
      case BlendOp::RevSub: result[c] = dst - src; break;
      case BlendOp::Min: result[c] = std::min(s[c], d[c]); break;
      default: result[c] = std::max(s[c], d[c]); break;
    }
  }
  return result;
}

double mix_channel(BlendOp op, double s, double d) {
  switch (op) {
    case BlendOp::Multiply: return s * d;
    case BlendOp::Screen: return s + d - s * d;
    case BlendOp::Overlay: return d <= 0.5 ? 2 * s * d : 1 - 2 * (1 - s) * (1 - d);
    case BlendOp::Darken: return std::min(s, d);
    case BlendOp::Lighten: return std::max(s, d);
    case BlendOp::ColorDodge: return d <= 0 ? 0 : s >= 1 ? 1 : std::min(1.0, d / (1 - s));
    case BlendOp::ColorBurn: return d >= 1 ? 1 : s <= 0 ? 0 : 1 - std::min(1.0, (1 - d) / s);
    case BlendOp::HardLight: return s <= 0.5 ? 2 * s * d : 1 - 2 * (1 - s) * (1 - d);
    case BlendOp::SoftLight:
      if (s <= 0.5) return d - (1 - 2 * s) * d * (1 - d);
      if (d <= 0.25) return d + (2 * s - 1) * d * ((16 * d - 12) * d + 3);
      return d + (2 * s - 1) * (std::sqrt(d) - d);
    case BlendOp::Difference: return std::abs(d - s);
    default: return s + d - 2 * s * d;
  }
}

double lowest(glm::dvec3 c) { return std::min({c.r, c.g, c.b}); }
double highest(glm::dvec3 c) { return std::max({c.r, c.g, c.b}); }
double lum(glm::dvec3 c) { return glm::dot(c, {0.30, 0.59, 0.11}); }

glm::dvec3 set_lum(glm::dvec3 base, glm::dvec3 like) {
  const double l = lum(like);
  glm::dvec3 c = base + (l - lum(base));
  const double low = lowest(c);
  const double high = highest(c);
  if (low < 0) c = l > low ? l + (c - l) * l / (l - low) : glm::dvec3(l);
  if (high > 1) c = high > l ? l + (c - l) * (1 - l) / (high - l) : glm::dvec3(l);
  return c;
}

glm::dvec3 set_sat(glm::dvec3 base, glm::dvec3 like) {
  const double range = highest(base) - lowest(base);
  return range > 0 ? (base - lowest(base)) * (highest(like) - lowest(like)) / range : glm::dvec3(0);
}

glm::vec4 advanced(BlendOp op, glm::vec4 source, glm::vec4 stored) {
  const auto straight = [](glm::vec4 c) {
    return glm::dvec3(c.a == 0 ? glm::vec3(0) : glm::vec3(c) / c.a);
  };
  const glm::dvec3 s = straight(source);
  const glm::dvec3 d = straight(stored);
  glm::dvec3 f(mix_channel(op, s.r, d.r), mix_channel(op, s.g, d.g), mix_channel(op, s.b, d.b));
  if (op == BlendOp::HslHue) f = set_lum(set_sat(s, d), d);
  if (op == BlendOp::HslSaturation) f = set_lum(set_sat(d, s), d);
  if (op == BlendOp::HslColor) f = set_lum(s, d);
  if (op == BlendOp::HslLuminosity) f = set_lum(d, s);
  const double sa = source.a;
  const double da = stored.a;
  return {f * (sa * da) + s * (sa * (1 - da)) + d * (da * (1 - sa)), sa + da - sa * da};
}

}  // namespace

glm::vec4 load(Stored stored, ColorFormat format) {
  glm::vec4 color;
  for (int c = 0; c < 4; ++c) {
    color[c] = format == ColorFormat::Rgba16F ? half_value(stored[c])
               : format == ColorFormat::Srgb8 && c < 3
                   ? srgb_value(stored[c])
                   : static_cast<float>(stored[c]) * (1.0F / 255);
  }
  return color;
}

Stored store(glm::vec4 color, ColorFormat format) {
  Stored stored{};
  for (int c = 0; c < 4; ++c) {
    stored[c] = format == ColorFormat::Rgba16F ? half_bits(color[c])
                : format == ColorFormat::Srgb8 && c < 3
                    ? srgb_code(color[c])
                    : static_cast<int>(std::lrint(clamp01(color[c]) * 255));
  }
  return stored;
}

Stored blend(const BlendState& state, glm::vec4 source, Stored stored, ColorFormat format,
             const Arithmetic& arithmetic) {
  const auto rounded = [&](glm::vec4 color) {
    Stored result = store(color, format);
    for (int c = 0; c < 4 && arithmetic.truncates_halves && format == ColorFormat::Rgba16F; ++c) {
      if (std::abs(half_value(result[c])) > std::abs(color[c])) --result[c];
    }
    return result;
  };
  if (!state.enabled()) return rounded(source);
  for (int c = 0; c < 4 && format != ColorFormat::Rgba16F; ++c) source[c] = clamp01(source[c]);
  if (is_advanced(state.color.op))
    return rounded(advanced(state.color.op, source, load(stored, format)));
  if (format != ColorFormat::Rgba8) {
    const auto multiply = [](float value, float weight) {
      return weight == 0 ? 0 : value * weight;
    };
    return rounded(basic(state, source, load(stored, format), 1.0F, multiply));
  }
  const auto vector = [](Stored c) { return glm::ivec4(c[0], c[1], c[2], c[3]); };
  const auto multiply = [&](int a, int b) {
    const int t = a * b;
    return arithmetic.rounding == BlendRounding::Nearest ? (t + 127) / 255
                                                         : (t + t / 256 + 128) / 256;
  };
  const glm::ivec4 sum = glm::clamp(
      basic(state, vector(store(source, format)), vector(stored), 255, multiply), 0, 255);
  return {sum.r, sum.g, sum.b, sum.a};
}

}  // namespace impasto::reference
