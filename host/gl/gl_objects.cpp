#include "gl_objects.h"

#include <algorithm>
#include <stdexcept>

#include "fail.h"

namespace impasto::gl {
namespace {

template <typename Result, typename Create, typename... Arguments>
Result create(Create function, Arguments... arguments) {
  GLuint name = 0;
  function(arguments..., 1, &name);
  return Result(name);
}

void check_status(GLuint name, GLenum status, PFNGLGETSHADERIVPROC get,
                  PFNGLGETSHADERINFOLOGPROC get_log) {
  GLint succeeded = 0;
  get(name, status, &succeeded);
  if (succeeded != 0) return;
  check_reset();
  std::string log(2048, '\0');
  GLsizei length = 0;
  get_log(name, static_cast<GLsizei>(log.size()), &length, log.data());
  throw std::runtime_error("the driver refused a generated shader: " + log.substr(0, length));
}

}  // namespace

void destroy(Kind kind, GLuint name) {
  switch (kind) {
    case Kind::Buffer: return glDeleteBuffers(1, &name);
    case Kind::Texture: return glDeleteTextures(1, &name);
    case Kind::Sampler: return glDeleteSamplers(1, &name);
    case Kind::Framebuffer: return glDeleteFramebuffers(1, &name);
    case Kind::VertexArray: return glDeleteVertexArrays(1, &name);
    case Kind::Query: return glDeleteQueries(1, &name);
    case Kind::Shader: return glDeleteShader(name);
    case Kind::Program: return glDeleteProgram(name);
  }
}

Buffer make_buffer(std::size_t bytes, const void* data) {
  constexpr std::size_t kLeast = 16;  // OpenGL has no empty buffers.
  auto buffer = create<Buffer>(glCreateBuffers);
  glNamedBufferData(buffer.get(), static_cast<GLsizeiptr>(bytes > 0 ? bytes : kLeast),
                    bytes > 0 ? data : nullptr, GL_STATIC_DRAW);
  check_memory();
  return buffer;
}

void zero_words(const Buffer& buffer, std::size_t first, std::size_t count) {
  glClearNamedBufferSubData(buffer.get(), GL_R32UI, static_cast<GLintptr>(4 * first),
                            static_cast<GLsizeiptr>(4 * count), GL_RED_INTEGER, GL_UNSIGNED_INT,
                            nullptr);
}

ReadBack::ReadBack(const Buffer& buffer, std::size_t first_byte, std::size_t bytes) {
  if (bytes == 0) return;
  const auto size = static_cast<GLsizeiptr>(bytes);
  copy_ = create<Buffer>(glCreateBuffers);
  glNamedBufferStorage(copy_.get(), size, nullptr, GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
  glCopyNamedBufferSubData(buffer.get(), copy_.get(), static_cast<GLintptr>(first_byte), 0, size);
  bytes_ = glMapNamedBufferRange(copy_.get(), 0, size, GL_MAP_READ_BIT);
  check_reset();
  if (bytes_ == nullptr) fail({}, "there is no memory left to read the frame back", "limit");
}

Texture make_texture(GLenum target) { return create<Texture>(glCreateTextures, target); }
Sampler make_sampler() { return create<Sampler>(glCreateSamplers); }
Framebuffer make_framebuffer() { return create<Framebuffer>(glCreateFramebuffers); }
VertexArray make_vertex_array() { return create<VertexArray>(glCreateVertexArrays); }
Query make_query(GLenum target) { return create<Query>(glCreateQueries, target); }

Program link_program(std::span<const StageSource> stages) {
  Program program(glCreateProgram());
  for (const StageSource& source : stages) {
    const Handle<Kind::Shader> shader(glCreateShader(source.stage));
    const char* text = source.text.c_str();
    glShaderSource(shader.get(), 1, &text, nullptr);
    glCompileShader(shader.get());
    check_status(shader.get(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
    glAttachShader(program.get(), shader.get());
  }
  glLinkProgram(program.get());
  check_status(program.get(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
  return program;
}

void check_memory() {
  const GLenum error = glGetError();
  if (error == GL_CONTEXT_LOST) fail_reset();
  if (error == GL_OUT_OF_MEMORY) fail({}, "the frame does not fit in the device's memory", "limit");
}

// The driver reports the reset status only until the reset is over. From then on every command sets
// GL_CONTEXT_LOST, which `check_memory` looks for.
void check_reset() {
  if (glGetGraphicsResetStatus() != GL_NO_ERROR) fail_reset();
  check_memory();
}

void fail_reset() {
  fail_device("the device was reset while it drew, so its results are lost",
              "a shader that runs very long can cause that, as can another program; the system's "
              "log may say which");
}

GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

}  // namespace impasto::gl
