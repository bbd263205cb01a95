// A frame's textures, samplers and snapshots on the device. Both backends sample the same objects.
#pragma once

#include <map>
#include <vector>

#include "gl_objects.h"
#include "impasto/capture.h"
#include "impasto/frame.h"

namespace impasto::gl {

/// How one aspect of a target is stored in a texture, and laid out in memory.
struct PixelFormat {
  GLenum internal, layout, type;
  std::size_t bytes;
};
PixelFormat pixel_format(ColorFormat format, Aspect aspect);

Texture make_target_texture(const Target& target, Aspect aspect);

/// What to bind to consecutive texture units from 0.
struct TextureSet {
  std::vector<GLuint> textures, samplers;
  void bind() const;
};

/// Uploads textures as they are first asked for. A snapshot is the texture that a `Copy` fills from
/// a target, for later draws to sample.
class TextureStore {
 public:
  /// Makes a texture for each of the frame's snapshots.
  explicit TextureStore(const Frame& frame);

  /// Equal bindings give the same set, which lives as long as the store.
  const TextureSet& set(const std::vector<TextureBinding>& bindings);
  GLuint snapshot(std::uint32_t number) const { return snapshots_.at(number).get(); }

 private:
  GLuint texture(const TextureBinding& binding);
  GLuint sampler(const impasto::Sampler& state);

  std::map<std::pair<const impasto::Texture*, bool>, Texture> textures_;
  std::map<impasto::Sampler, Sampler> samplers_;
  std::map<std::uint32_t, Texture> snapshots_;
  std::map<std::vector<TextureBinding>, TextureSet> sets_;
};

/// A capture of the target's size, with room for its pixels.
Capture blank_capture(const Target& target);

/// Stores one row, counted from the bottom, of colours and of packed depth-stencil words.
void capture_row(Capture& capture, int row, const std::uint8_t* colors, const std::uint32_t* words);

}  // namespace impasto::gl
