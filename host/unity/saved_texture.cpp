#include "saved_texture.h"

#include <fmt/core.h>

#include "fail.h"
#include "impasto/limits.h"

namespace impasto {

Sampler read_sampler(const Field& settings) {
  const Wrap both = settings["m_WrapMode"].choice(Wrap::Clamp, Wrap::MirrorOnce);
  return {settings["m_WrapU"].choice(both, Wrap::MirrorOnce),
          settings["m_WrapV"].choice(both, Wrap::MirrorOnce),
          settings["m_FilterMode"].choice(Filter::Bilinear, Filter::Trilinear), false};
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
