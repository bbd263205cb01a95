// A target as the compute backend stores it: bands of rows in plain buffers.
#pragma once

#include "budget.h"
#include "gl_textures.h"
#include "layout.h"

namespace impasto::pipeline {

/// Whatever a dispatch writes may next be read as storage, through an image view, as the size of an
/// indirect dispatch, by a clear or a read-back, or as the source of a texture upload.
inline constexpr GLbitfield kAfterDispatch =
    GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
    GL_BUFFER_UPDATE_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT;

/// A buffer, with a texture through which kernels can read it as an image.
struct ViewedBuffer {
  ViewedBuffer() = default;
  ViewedBuffer(std::size_t size, GLenum format, const void* data = nullptr);
  void bind_view(GLuint unit) const;

  std::size_t bytes = 0;
  GLenum format = 0;
  gl::Buffer buffer;
  gl::Texture view;
};

class Surface {
 public:
  Surface(const Target& target, const Bands& bands, Counting counting);

  void bind(std::uint32_t band) const;
  void clear(const Clear& clear) const;
  /// Zeroes the first so many planes of counts.
  void clear_counts(std::uint32_t planes = layout::kAllPlanes) const;
  void copy_to(GLuint texture, Aspect aspect) const;
  Capture read() const;
  const Bands& shape() const { return shape_; }

 private:
  struct Band {
    gl::Buffer color, counts;
    ViewedBuffer depth;
    int first_row, rows;
  };

  Target target_;
  Bands shape_;
  std::uint32_t planes_;
  std::vector<Band> bands_;
};

}  // namespace impasto::pipeline
