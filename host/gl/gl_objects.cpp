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
  // Mutable storage can be mapped without asking a GPU's driver to keep it in slow host memory.
  glNamedBufferData(buffer.get(), static_cast<GLsizeiptr>(bytes > 0 ? bytes : kLeast),
                    bytes > 0 ? data : nullptr, GL_STATIC_DRAW);
  check_memory();
  return buffer;
}

Mapping::Mapping(const Buffer& buffer)
    : name_(buffer.get()), bytes_(glMapNamedBuffer(name_, GL_READ_ONLY)) {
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
  if (glGetError() == GL_OUT_OF_MEMORY)
    fail({}, "the frame does not fit in the device's memory", "limit");
}

GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

}  // namespace impasto::gl
