// A target as the compute backend stores it: bands of rows in plain buffers.
#pragma once

#include "budget.h"
#include "gl_textures.h"

namespace impasto::pipeline {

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
  Surface(const Target& target, const Bands& bands, bool counted);

  void bind(std::uint32_t band) const;
  void clear(const Clear& clear) const;
  void clear_counts() const;
  void copy_to(GLuint texture, Aspect aspect) const;
  Capture read() const;

 private:
  struct Band {
    gl::Buffer color, counts;
    ViewedBuffer depth;
    int first_row, rows;
  };

  Target target_;
  Bands shape_;
  bool counted_;
  std::vector<Band> bands_;
};

}  // namespace impasto::pipeline
