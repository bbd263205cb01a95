#include "gl_textures.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "fail.h"

namespace impasto::gl {
namespace {

Texture upload(const impasto::Texture& source, bool srgb) {
  constexpr std::array<GLenum, 4> kTargets = {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D,
                                              GL_TEXTURE_2D_ARRAY};
  const bool volume = source.kind == TextureKind::Volume;
  const int longest = std::max({source.width, source.height, volume ? source.layers : 1});
  if (longest > integer(volume ? GL_MAX_3D_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE) ||
      source.layers > integer(GL_MAX_ARRAY_TEXTURE_LAYERS)) {
    fail({},
         fmt::format("a texture of {}x{}x{} is too large for this device", source.width,
                     source.height, source.layers),
         "limit");
  }
  const auto levels = static_cast<GLsizei>(std::bit_width(static_cast<unsigned>(longest)));
  const bool bytes = source.format == TexelFormat::Rgba8;
  const GLenum format = !bytes ? GL_RGBA16F : srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
  const GLenum type = bytes ? GL_UNSIGNED_BYTE : GL_FLOAT;

  Texture texture = make_texture(kTargets.at(static_cast<std::size_t>(source.kind)));
  const GLuint name = texture.get();
  if (volume || source.kind == TextureKind::Array) {
    glTextureStorage3D(name, levels, format, source.width, source.height, source.layers);
  } else {
    glTextureStorage2D(name, levels, format, source.width, source.height);
  }
  check_memory();
  if (source.kind == TextureKind::Flat) {
    glTextureSubImage2D(name, 0, 0, 0, source.width, source.height, GL_RGBA, type,
                        source.bytes.data());
  } else {
    glTextureSubImage3D(name, 0, 0, 0, 0, source.width, source.height, source.layers, GL_RGBA, type,
                        source.bytes.data());
  }
  glGenerateTextureMipmap(name);
  return texture;
}

}  // namespace

PixelFormat pixel_format(ColorFormat format, Aspect aspect) {
  if (aspect == Aspect::Depth)
    return {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4};
  if (format == ColorFormat::Rgba16F) return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8};
  return {static_cast<GLenum>(format == ColorFormat::Srgb8 ? GL_SRGB8_ALPHA8 : GL_RGBA8), GL_RGBA,
          GL_UNSIGNED_BYTE, 4};
}

Texture make_target_texture(const Target& target, Aspect aspect) {
  Texture texture = make_texture(GL_TEXTURE_2D);
  glTextureStorage2D(texture.get(), 1, pixel_format(target.format, aspect).internal, target.width,
                     target.height);
  check_memory();
  return texture;
}

void TextureSet::bind() const {
  glBindTextures(0, static_cast<GLsizei>(textures.size()), textures.data());
  glBindSamplers(0, static_cast<GLsizei>(samplers.size()), samplers.data());
}

TextureStore::TextureStore(const Frame& frame) {
  for (const Step& step : frame.steps) {
    const auto* copy = std::get_if<Copy>(&step);
    if (copy != nullptr && !snapshots_.contains(copy->snapshot)) {
      snapshots_[copy->snapshot] = make_target_texture(frame.targets[copy->target], copy->aspect);
    }
  }
}

const TextureSet& TextureStore::set(const std::vector<TextureBinding>& bindings) {
  const auto [entry, is_new] = sets_.try_emplace(bindings);
  for (std::size_t i = 0; is_new && i < bindings.size(); ++i) {
    entry->second.textures.push_back(texture(bindings[i]));
    entry->second.samplers.push_back(sampler(bindings[i].sampler));
  }
  return entry->second;
}

GLuint TextureStore::texture(const TextureBinding& binding) {
  if (!binding.texture) return snapshot(binding.snapshot);
  Texture& texture = textures_[{binding.texture.get(), binding.srgb}];
  if (texture.get() == 0) texture = upload(*binding.texture, binding.srgb);
  return texture.get();
}

GLuint TextureStore::sampler(const impasto::Sampler& state) {
  constexpr std::array kWraps = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT,
                                 GL_MIRROR_CLAMP_TO_EDGE};
  constexpr std::array kMipFilters = {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
                                      GL_LINEAR_MIPMAP_LINEAR};
  Sampler& sampler = samplers_[state];
  if (sampler.get() != 0) return sampler.get();
  sampler = make_sampler();
  const GLuint name = sampler.get();
  const GLint filter = state.filter == Filter::Point ? GL_NEAREST : GL_LINEAR;
  glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filter);
  glSamplerParameteri(
      name, GL_TEXTURE_MIN_FILTER,
      state.mipmaps ? kMipFilters.at(static_cast<std::size_t>(state.filter)) : filter);
  glSamplerParameteri(name, GL_TEXTURE_WRAP_S, kWraps.at(static_cast<std::size_t>(state.wrap_u)));
  glSamplerParameteri(name, GL_TEXTURE_WRAP_T, kWraps.at(static_cast<std::size_t>(state.wrap_v)));
  glSamplerParameteri(name, GL_TEXTURE_WRAP_R, kWraps.at(static_cast<std::size_t>(state.wrap_u)));
  return name;
}

Capture blank_capture(const Target& target) {
  Capture capture{target.width, target.height, target.format};
  const std::size_t pixels = static_cast<std::size_t>(target.width) * target.height;
  capture.color.resize(pixels * pixel_format(target.format, Aspect::Color).bytes);
  capture.depth.resize(pixels);
  capture.stencil.resize(pixels);
  return capture;
}

void capture_row(Capture& capture, int row, const std::uint8_t* colors,
                 const std::uint32_t* words) {
  const std::size_t first = capture.index(0, capture.height - 1 - row);
  const std::size_t bytes = pixel_format(capture.format, Aspect::Color).bytes;
  std::copy_n(colors, capture.width * bytes, &capture.color[first * bytes]);
  for (int x = 0; x < capture.width; ++x) {
    capture.depth[first + x] = words[x] >> 8;
    capture.stencil[first + x] = static_cast<std::uint8_t>(words[x]);
  }
}

}  // namespace impasto::gl
