// Owning handles for OpenGL objects. Each needs its context to be current when it goes.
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

/// A buffer's bytes, to read while this lives. Nothing else may use the buffer meanwhile.
class Mapping {
 public:
  explicit Mapping(const Buffer& buffer);
  ~Mapping() { glUnmapNamedBuffer(name_); }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  template <typename T>
  const T* as() const {
    return static_cast<const T*>(bytes_);
  }

 private:
  GLuint name_;
  const void* bytes_;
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

GLint integer(GLenum name);

}  // namespace impasto::gl
