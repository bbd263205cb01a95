#include "built_in_sprites.h"

#include "color.h"

namespace impasto {
namespace {

// A shape is a function from a place, in pixels from the middle, to how far outside it that is.
using Shape = std::function<float(glm::vec2)>;

Shape rounded_box(glm::vec2 half, float radius) {
  return [=](glm::vec2 place) {
    const glm::vec2 past = glm::abs(place) - half + radius;
    return glm::length(glm::max(past, 0.0F)) + std::min(std::max(past.x, past.y), 0.0F) - radius;
  };
}

// Two strokes that meet at `bend`.
Shape chevron(glm::vec2 start, glm::vec2 bend, glm::vec2 end, float width) {
  return [=](glm::vec2 place) {
    const auto from_stroke = [&](glm::vec2 tip) {
      const glm::vec2 way = tip - bend;
      return glm::distance(
          place,
          bend + way * glm::clamp(glm::dot(place - bend, way) / glm::dot(way, way), 0.0F, 1.0F));
    };
    return std::min(from_stroke(start), from_stroke(end)) - width / 2;
  };
}

// The shape in one grey, with a rim of another.
Sprite painted_sprite(glm::ivec2 size, float pixels_per_unit, const Shape& shape, float grey = 1,
                      float rim = 1, float border = 0) {
  constexpr float kRimWidth = 1.5F;
  Texture texture{.width = size.x, .height = size.y};
  for (int i = 0; i < size.x * size.y; ++i) {
    const float outside = shape(glm::vec2(i % size.x, i / size.x) + 0.5F - glm::vec2(size) / 2.0F);
    const std::uint8_t shade =
        to_unorm8(glm::mix(grey, rim, glm::clamp(outside + kRimWidth + 0.5F, 0.0F, 1.0F)));
    texture.bytes.insert(texture.bytes.end(), {shade, shade, shade, to_unorm8(0.5F - outside)});
  }
  return {.texture = {std::make_shared<Texture>(std::move(texture)),
                      {Wrap::Clamp, Wrap::Clamp, Filter::Bilinear, false}},
          .size = size,
          .border = glm::vec4(border),
          .pixels_per_unit = pixels_per_unit};
}

std::optional<Sprite> interface_sprite(std::int64_t id) {
  constexpr float kPixelsPerUnit = 200, kBorder = 10, kInk = 0.2F;
  const auto panel = [&](float grey, float rim, float half = 15) {
    return painted_sprite({32, 32}, kPixelsPerUnit, rounded_box(glm::vec2(half), 7), grey, rim,
                          kBorder);
  };
  const auto icon = [&](const Shape& shape, float grey, float rim) {
    return painted_sprite({40, 40}, kPixelsPerUnit, shape, grey, rim);
  };
  switch (id) {
    case 10901: return icon(chevron({-10, 0}, {-3, -7}, {11, 9}, 5), kInk, kInk);  // Checkmark.
    case 10905: return panel(0.96F, 0.65F);                                        // UISprite.
    case 10907: return panel(0.9F, 0.8F);                                          // Background.
    case 10911: return panel(1, 0.7F);                                             // Input field.
    case 10913: return icon(rounded_box({18, 18}, 18), 1, 0.6F);                   // Knob.
    case 10915: return icon(chevron({-9, 4}, {0, -5}, {9, 4}, 5), kInk, kInk);     // Arrow.
    case 10917: return panel(1, 1, 14);                                            // UIMask.
    default: return {};
  }
}

}  // namespace

std::optional<Sprite> built_in_sprite(const Reference& reference) {
  constexpr float kSide = 256, kHalf = kSide / 2;
  constexpr std::int64_t kCircle = -2413806693520163455, kCapsule = -9095717837082945937;
  if (reference.is_built_in()) return interface_sprite(reference.id);
  // The package has had two squares.
  if (reference.guid == "311925a002f4447b3a28927169b83ea6" ||
      reference.guid == "48e93eef0688c4a259cb0eddcd8661f7")
    return painted_sprite({kSide, kSide}, kSide, rounded_box({kHalf, kHalf}, 0));
  if (reference.id != kCircle && reference.id != kCapsule) return {};
  const glm::vec2 half(kHalf, reference.id == kCircle ? kHalf : kSide);
  return painted_sprite(half * 2.0F, kSide, rounded_box(half, kHalf));
}

}  // namespace impasto
