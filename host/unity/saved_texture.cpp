#include "saved_texture.h"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <glm/packing.hpp>

#include "fail.h"
#include "impasto/limits.h"

namespace impasto {

int samples_in(const Field& setting) {
  return static_cast<int>(std::bit_floor<unsigned>(setting.integer(1, 1, 8)));
}

Sampler read_sampler(const Field& settings) {
  const Wrap both = settings["m_WrapMode"].choice(Wrap::Clamp, Wrap::MirrorOnce);
  return {settings["m_WrapU"].choice(both, Wrap::MirrorOnce),
          settings["m_WrapV"].choice(both, Wrap::MirrorOnce),
          settings["m_FilterMode"].choice(Filter::Bilinear, Filter::Trilinear), false};
}

MaterialTexture read_saved_stack(const Field& fields, TextureKind kind) {
  // By Unity's GraphicsFormat: the channels, and the bytes of each.
  static const std::map<std::int64_t, std::pair<std::size_t, std::size_t>> kLayouts = {
      {1, {1, 1}},  {3, {3, 1}},  {4, {4, 1}},  {5, {1, 1}},  {6, {2, 1}},
      {7, {3, 1}},  {8, {4, 1}},  {45, {1, 2}}, {46, {2, 2}}, {48, {4, 2}},
      {49, {1, 4}}, {50, {2, 4}}, {52, {4, 4}}};
  constexpr std::int64_t kLastSrgb = 4;
  const std::int64_t format = fields["m_Format"].integer();
  if (!kLayouts.contains(format))
    fail_unsupported(fields.where(),
                     fmt::format("the graphics format {} is not supported", format));
  const auto [channels, each] = kLayouts.at(format);
  const auto side = [&](const char* key) { return fields[key].integer(1, 1, limits::kMaxSide); };
  Texture texture{kind, each == 1 ? TexelFormat::Rgba8 : TexelFormat::Rgba32F, side("m_Width"),
                  side("m_Height"), side("m_Depth")};
  const std::string saved = fields["_typelessdata"].bytes();
  const std::size_t texels = static_cast<std::size_t>(texture.width) * texture.height;
  if (saved.size() < texels * texture.layers * channels * each)
    fail(fields.where(), "this texture has fewer bytes than its size needs", "unity-asset");
  // An array has each layer's mipmaps after that layer, and a volume has them after all.
  const std::size_t layer_bytes =
      kind == TextureKind::Array ? saved.size() / texture.layers : texels * channels * each;
  for (std::size_t i = 0; i < 4 * texels * texture.layers; ++i) {
    const std::size_t c = i % 4, texel = i / 4;
    std::uint32_t bits = 0;
    if (c < channels)
      std::memcpy(&bits,
                  &saved[texel / texels * layer_bytes + (texel % texels * channels + c) * each],
                  each);
    const float absent = c == 3 ? 1 : 0;
    if (each == 1) {
      texture.bytes.push_back(c < channels ? bits : c == 3 ? 255 : 0);
    } else {
      const auto bytes =
          std::bit_cast<std::array<std::uint8_t, 4>>(c >= channels ? absent
                                                     : each == 2   ? glm::unpackHalf2x16(bits).x
                                                                   : std::bit_cast<float>(bits));
      texture.bytes.insert(texture.bytes.end(), bytes.begin(), bytes.end());
    }
  }
  MaterialTexture map{.texture = std::make_shared<Texture>(std::move(texture)),
                      .sampler = read_sampler(fields["m_TextureSettings"]),
                      .srgb = format <= kLastSrgb};
  map.sampler.mipmaps = fields["m_MipCount"].integer() > 1;
  return map;
}

MaterialTexture read_saved_texture(const Field& fields) {
  // The order of a texel's bytes, by Unity's TextureFormat.
  static const std::map<std::int64_t, std::string_view> kOrders = {
      {1, "a"}, {3, "rgb"}, {4, "rgba"}, {5, "argb"}, {14, "bgra"}, {63, "r"}};
  const std::int64_t format = fields["m_TextureFormat"].integer(4);
  if (!kOrders.contains(format))
    fail_unsupported(fields.where(), fmt::format("the texture format {} is not supported", format));
  const std::string_view order = kOrders.at(format);
  const std::string saved = fields["_typelessdata"].bytes();
  Texture texture{.bytes = {0, 0, 0, 0}};  // A dynamic font's atlas may be saved empty.
  if (!saved.empty()) {
    texture.width = fields["m_Width"].integer(1, 1, limits::kMaxSide);
    texture.height = fields["m_Height"].integer(1, 1, limits::kMaxSide);
    const std::size_t texels = static_cast<std::size_t>(texture.width) * texture.height;
    if (saved.size() < texels * order.size())
      fail(fields.where(), "this texture has fewer bytes than its size needs", "unity-asset");
    texture.bytes.resize(4 * texels);
    for (std::size_t c = 0; c < 4; ++c) {
      const std::size_t from = order.find("rgba"[c]);
      const std::uint8_t otherwise = c == 3 ? 255 : 0;
      for (std::size_t i = 0; i < texels; ++i)
        texture.bytes[4 * i + c] = from < order.size() ? saved[i * order.size() + from] : otherwise;
    }
  }
  MaterialTexture map{.texture = std::make_shared<Texture>(std::move(texture)),
                      .sampler = read_sampler(fields["m_TextureSettings"]),
                      .srgb = fields["m_ColorSpace"].flag(true)};
  map.sampler.mipmaps = fields["m_MipCount"].integer() > 1;
  return map;
}

}  // namespace impasto
