// Owning handles for OpenGL objects. Each needs its context to be current when it is destroyed.
#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace impasto::gl {

enum class Kind { Buffer, Texture, Sampler, Framebuffer, VertexArray, Query, Shader, Program };

void destroy(Kind kind, GLuint name);

template <Kind kKind>
class Handle {
 public:
  Handle() = default;
  explicit Handle(GLuint name) : name_(name) {}
  Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Handle() {
    if (name_ != 0) destroy(kKind, name_);
  }
  GLuint get() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Buffer = Handle<Kind::Buffer>;
using Texture = Handle<Kind::Texture>;
using Sampler = Handle<Kind::Sampler>;
using Framebuffer = Handle<Kind::Framebuffer>;
using VertexArray = Handle<Kind::VertexArray>;
using Query = Handle<Kind::Query>;
using Program = Handle<Kind::Program>;

/// Throws `Error` when the device has no room.
Buffer make_buffer(std::size_t bytes, const void* data = nullptr);

template <typename T>
Buffer make_buffer(const std::vector<T>& items) {
  return make_buffer(items.size() * sizeof(T), items.data());
}

/// Fills whole words with zeros. Some drivers clear narrower formats on the CPU, an element at a
/// time.
void zero_words(const Buffer& buffer, std::size_t first, std::size_t count);

/// A copy of some of a buffer's bytes, to read while this lives. A driver may move a buffer that
/// the host maps or reads into host memory, where atomics are many times slower. So the host maps
/// only this copy, and never the buffer itself.
class ReadBack {
 public:
  /// Waits for the device. Throws `Error` if it was reset, or has no room.
  ReadBack(const Buffer& buffer, std::size_t first_byte, std::size_t bytes);

  template <typename T>
  const T* as() const {
    return static_cast<const T*>(bytes_);
  }

 private:
  Buffer copy_;  ///< Deleting it ends its mapping.
  const void* bytes_ = nullptr;
};

Texture make_texture(GLenum target);
Sampler make_sampler();
Framebuffer make_framebuffer();
VertexArray make_vertex_array();
Query make_query(GLenum target);

struct StageSource {
  GLenum stage;
  std::string text;
};

/// Throws `std::runtime_error` with the driver's log.
Program link_program(std::span<const StageSource> stages);

/// Throws `Error` if the last allocation failed.
void check_memory();

/// Throws `Error` if the driver reports that the device was reset, or that a command found no
/// memory. Either voids all results.
void check_reset();
[[noreturn]] void fail_reset();

GLint integer(GLenum name);

}  // namespace impasto::gl
