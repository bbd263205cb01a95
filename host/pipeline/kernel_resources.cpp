#include "kernel_resources.h"

#include "fail.h"

namespace impasto::pipeline {

ImageView::ImageView(const gl::Buffer& buffer, GLenum view_format)
    : texture(gl::make_texture(GL_TEXTURE_BUFFER)), format(view_format) {
  glTextureBuffer(texture.get(), format, buffer.get());
}

ViewedBuffer::ViewedBuffer(std::size_t size, GLenum format, const void* data) : bytes(size) {
  if (size / (format == GL_R32UI ? 4 : 16) >
      static_cast<std::size_t>(gl::integer(GL_MAX_TEXTURE_BUFFER_SIZE))) {
    fail({}, "the frame's geometry is more than this device can address", "limit");
  }
  buffer = gl::make_buffer(size, data);
  view = {buffer, format};
}

void KernelResources::bind_for(const Kernel& kernel) {
  kernel.storage.for_each([&](std::uint32_t binding, int which) {
    const GLuint buffer = storage_.at(which);
    if (std::exchange(bound_storage_.at(binding), buffer) != buffer)
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
  });
  kernel.views.for_each([&](std::uint32_t binding, int which) {
    const auto [texture, format] = views_.at(which);
    if (std::exchange(bound_views_.at(binding), texture) != texture)
      glBindImageTexture(binding, texture, 0, GL_FALSE, 0, GL_READ_ONLY, format);
  });
}

void KernelResources::forget_bindings() { bound_storage_ = bound_views_ = {}; }

}  // namespace impasto::pipeline
