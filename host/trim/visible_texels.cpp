#include "visible_texels.h"

#include <algorithm>
#include <cstring>

namespace impasto {
namespace {

constexpr std::uint8_t kHasAlpha = 1, kHasInk = 2;

// From 0 to 255, and beyond for a texture of floats.
glm::vec4 texel_at(const Texture& texture, std::size_t i) {
  const std::uint8_t* bytes = &texture.bytes[i * texel_bytes(texture.format)];
  if (texture.format == TexelFormat::Rgba8) return {bytes[0], bytes[1], bytes[2], bytes[3]};
  glm::vec4 texel;
  std::memcpy(&texel.x, bytes, sizeof texel);
  return texel * 255.0F;
}

int wrapped(int at, int size, Wrap wrap) {
  if (wrap == Wrap::Repeat) return (at % size + size) % size;
  if (wrap != Wrap::Clamp && at < 0) at = -1 - at;
  if (wrap != Wrap::Mirror) return std::clamp(at, 0, size - 1);
  at %= 2 * size;
  return std::min(at, 2 * size - 1 - at);
}

}  // namespace

bool has_clear_texels(const Texture& texture) {
  for (std::size_t i = 0; i < std::size_t{1} * texture.width * texture.height; ++i) {
    if (texel_at(texture, i).a < 255) return true;
  }
  return false;
}

int last_level_for(glm::vec2 texels, int smallest) {
  return static_cast<int>(
      std::log2(std::max(std::max(texels.x, texels.y) / static_cast<float>(smallest), 1.0F)));
}

VisibleTexels::VisibleTexels(const Texture& texture, const Showing& showing)
    : either_(showing.either) {
  Level& level = levels_.emplace_back(Level{{texture.width, texture.height}});
  level.bits.resize(std::size_t{1} * texture.width * texture.height);
  for (std::size_t i = 0; i < level.bits.size(); ++i) {
    const glm::vec4 texel = texel_at(texture, i);
    const bool has_ink =
        showing.ink == Showing::Ink::Any ||
        glm::vec3(texel) != glm::vec3(showing.ink == Showing::Ink::NotBlack ? 0 : 255);
    level.bits[i] = (texel.a > static_cast<float>(showing.least_alpha - 1) ? kHasAlpha : 0) |
                    (has_ink ? kHasInk : 0);
  }
}

void VisibleTexels::add_level() {
  const Level& from = levels_.back();
  Level next{glm::max(from.size / 2, 1)};
  for (int y = 0; y < next.size.y; ++y) {
    for (int x = 0; x < next.size.x; ++x) {
      const glm::ivec2 first = glm::ivec2(x, y) * from.size / next.size;
      const glm::ivec2 end = (glm::ivec2(x + 1, y + 1) * from.size + next.size - 1) / next.size;
      std::uint8_t bits = 0;
      for (int row = first.y; row < end.y; ++row) {
        for (int column = first.x; column < end.x; ++column)
          bits |= from.bits[std::size_t{1} * row * from.size.x + column];
      }
      next.bits.push_back(bits);
    }
  }
  levels_.push_back(std::move(next));
}

void VisibleTexels::add_parts(const Area& uv, const Sampler& sampler, int last_level,
                              std::vector<Area>& parts) {
  for (std::size_t level = 0; std::cmp_less_equal(level, sampler.mipmaps ? last_level : 0);
       ++level) {
    if (level == levels_.size() && levels_.back().size == glm::ivec2(1)) break;
    if (level == levels_.size()) add_level();
    add_level_parts(levels_[level], uv, sampler, parts);
  }
}

// A cell is where a sample reads the same texels: one of them, or the four round a corner.
void VisibleTexels::add_level_parts(const Level& level, const Area& uv, const Sampler& sampler,
                                    std::vector<Area>& parts) const {
  constexpr float kSliver = 1.0F / 64;  // Of a texel. A sprite's edge may stray that far.
  constexpr float kForRounding = 1.0F / 8192;
  const int reach = sampler.filter == Filter::Point ? 0 : 1;
  const glm::vec2 size(level.size), shift(0.5F * static_cast<float>(reach));
  const glm::ivec2 first(glm::floor(glm::min(uv.low, uv.high) * size - shift + kSliver));
  const glm::ivec2 end = glm::max(
      glm::ivec2(glm::ceil(glm::max(uv.low, uv.high) * size - shift - kSliver)), first + 1);
  const auto share_at = [&](int x, int y) {
    return ((glm::vec2(x, y) + shift) / size - uv.low) / uv.size();
  };
  const auto row_at = [&](int y) {
    return &level.bits[std::size_t{1} * wrapped(y, level.size.y, sampler.wrap_v) * level.size.x];
  };
  std::vector<int> columns;
  for (int x = first.x; x < end.x + reach; ++x)
    columns.push_back(wrapped(x, level.size.x, sampler.wrap_u));
  for (int y = first.y; y < end.y; ++y) {
    const std::uint8_t *below = row_at(y), *above = row_at(y + reach);
    const auto shows = [&](int x) {
      const int left = columns[x - first.x], right = columns[x - first.x + reach];
      const int bits = below[left] | below[right] | above[left] | above[right];
      return either_ ? bits != 0 : bits == (kHasAlpha | kHasInk);
    };
    for (int x = first.x; x < end.x; ++x) {
      const int from = x;
      while (x < end.x && shows(x)) ++x;
      if (x == from) continue;
      // The outermost cells reach to the quad's edge, over the sliver.
      const glm::vec2 a = share_at(from == first.x ? from - 1 : from, y == first.y ? y - 1 : y);
      const glm::vec2 b = share_at(x == end.x ? x + 1 : x, y + 1 == end.y ? y + 2 : y + 1);
      const Area part =
          Area{glm::min(a, b) - kForRounding, glm::max(a, b) + kForRounding}.intersection(
              kUnitArea);
      if (!part.empty()) parts.push_back(part);
    }
  }
}

}  // namespace impasto
