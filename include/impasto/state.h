// The fixed-function state of one draw. The meanings are OpenGL's.
#pragma once

#include <cstdint>
#include <optional>

namespace impasto {

/// `incoming OP stored`. Bit 0 accepts less, bit 1 equal and bit 2 greater.
enum class Compare : std::uint8_t { Never, Less, Equal, LEqual, Greater, NotEqual, GEqual, Always };

enum class StencilOp : std::uint8_t {
  Keep,
  Zero,
  Replace,
  IncrSat,
  DecrSat,
  Invert,
  IncrWrap,
  DecrWrap
};

enum class BlendFactor : std::uint8_t {
  Zero,
  One,
  DstColor,
  SrcColor,
  OneMinusDstColor,
  SrcAlpha,
  OneMinusSrcColor,
  DstAlpha,
  OneMinusDstAlpha,
  SrcAlphaSaturate,
  OneMinusSrcAlpha
};

/// From Multiply on, these are the equations of KHR_blend_equation_advanced: they take
/// premultiplied colours, ignore the factors, and cover colour and alpha together.
enum class BlendOp : std::uint8_t {
  Add,
  Sub,
  RevSub,
  Min,
  Max,
  Multiply,
  Screen,
  Overlay,
  Darken,
  Lighten,
  ColorDodge,
  ColorBurn,
  HardLight,
  SoftLight,
  Difference,
  Exclusion,
  HslHue,
  HslSaturation,
  HslColor,
  HslLuminosity
};

constexpr bool is_advanced(BlendOp op) { return op >= BlendOp::Multiply; }

enum class Cull : std::uint8_t { Off, Front, Back };
enum class Winding : std::uint8_t { Clockwise, CounterClockwise };

/// Bits of `RenderState::color_mask`.
enum ColorMask : std::uint8_t {
  kMaskR = 1,
  kMaskG = 2,
  kMaskB = 4,
  kMaskA = 8,
  kMaskRgb = 7,
  kMaskRgba = 15
};

/// Pixels; (0, 0) is the top left.
struct Rect {
  int x = 0, y = 0, width = 0, height = 0;
  bool operator==(const Rect&) const = default;
};

struct StencilFace {
  Compare compare = Compare::Always;  ///< `(ref & read_mask) compare (stored & read_mask)`.
  StencilOp fail = StencilOp::Keep;
  StencilOp depth_fail = StencilOp::Keep;
  StencilOp pass = StencilOp::Keep;
  bool operator==(const StencilFace&) const = default;
};

struct StencilState {
  std::uint8_t ref = 0, read_mask = 255, write_mask = 255;
  StencilFace front, back;

  bool tests() const { return front.compare != Compare::Always || back.compare != Compare::Always; }
  bool writes_on_failure() const {
    return write_mask != 0 &&
           (front.fail != StencilOp::Keep || front.depth_fail != StencilOp::Keep ||
            back.fail != StencilOp::Keep || back.depth_fail != StencilOp::Keep);
  }
  bool writes() const {
    return writes_on_failure() ||
           (write_mask != 0 && (front.pass != StencilOp::Keep || back.pass != StencilOp::Keep));
  }
  bool operator==(const StencilState&) const = default;
};

/// `op(source × src, destination × dst)`. The default replaces the destination.
struct BlendEquation {
  BlendFactor src = BlendFactor::One;
  BlendFactor dst = BlendFactor::Zero;
  BlendOp op = BlendOp::Add;
  bool operator==(const BlendEquation&) const = default;
};

struct BlendState {
  BlendEquation color;
  BlendEquation alpha;  ///< Ignored when `color.op` is advanced; never advanced otherwise.

  bool enabled() const { return *this != BlendState{}; }
  bool operator==(const BlendState&) const = default;
};

struct RenderState {
  Cull cull = Cull::Back;
  Winding front_face = Winding::Clockwise;  ///< As seen in the picture.
  Compare depth_test = Compare::LEqual;
  bool depth_write = true;
  bool depth_clip = true;   ///< False clamps depth instead of clipping at near and far.
  float offset_factor = 0;  ///< Polygon offset: this times the depth slope is added to depth.
  float offset_units = 0;   ///< Polygon offset, in the driver's units; see `OffsetUnit`.
  StencilState stencil;
  BlendState blend;
  std::uint8_t color_mask = kMaskRgba;
  std::optional<Rect> viewport;  ///< The whole target when absent.
  std::optional<Rect> scissor;
  /// A fragment keeps the first ceil(alpha × samples) of its pixel's samples. With one sample it
  /// has no effect.
  bool alpha_to_coverage = false;
  bool operator==(const RenderState&) const = default;
};

}  // namespace impasto
