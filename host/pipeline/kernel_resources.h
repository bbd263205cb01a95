// The OpenGL objects that stand behind the buffers and views in the table of kernels.
#pragma once

#include "gl_objects.h"
#include "kernel.h"

namespace impasto::pipeline {

/// A texture through which kernels can read a buffer as an image.
struct ImageView {
  ImageView() = default;
  /// `format` is GL_R32UI or GL_RGBA32UI.
  ImageView(const gl::Buffer& buffer, GLenum format);

  gl::Texture texture;
  GLenum format = 0;
};

/// A buffer, with an image view of all of it.
struct ViewedBuffer {
  ViewedBuffer() = default;
  /// Throws `Error` if it is larger than a view can be.
  ViewedBuffer(std::size_t size, GLenum format, const void* data = nullptr);

  std::size_t bytes = 0;
  gl::Buffer buffer;
  ImageView view;
};

/// Maps each `Storage` and `BufferView` to the object that serves as it at present. It owns none of
/// the objects.
class KernelResources {
 public:
  void set(Storage which, const gl::Buffer& buffer) {
    storage_.at(static_cast<std::size_t>(which)) = buffer.get();
  }
  void set(BufferView which, const ImageView& view) {
    views_.at(static_cast<std::size_t>(which)) = {view.texture.get(), view.format};
  }

  /// Binds the buffers and views that the kernel lists, skipping any that are bound already.
  void bind_for(const Kernel& kernel);
  /// To be called when someone else may have changed a binding, or a bound object was deleted.
  void forget_bindings();

 private:
  std::array<GLuint, kStorageMacros.size()> storage_{};
  std::array<std::pair<GLuint, GLenum>, kViewMacros.size()> views_{};
  std::array<GLuint, kMostBindings> bound_storage_{}, bound_views_{};
};

}  // namespace impasto::pipeline
