#include "native_target.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "fail.h"
#include "gl_textures.h"
#include "native_state.h"

namespace impasto {
namespace {

gl::Texture make_multisampled(const Target& target, GLenum format) {
  gl::Texture texture = gl::make_texture(GL_TEXTURE_2D_MULTISAMPLE);
  glTextureStorage2DMultisample(texture.get(), target.samples, format, target.width, target.height,
                                GL_TRUE);
  gl::check_memory();
  return texture;
}

}  // namespace

// A target always has a depth buffer: without one, llvmpipe takes a path that rounds differently.
NativeTarget::Attachments NativeTarget::make_attachments(const Target& target, int samples) {
  const auto make = [&](Aspect aspect) {
    return samples == 1
               ? gl::make_target_texture(target, aspect)
               : make_multisampled(target, gl::pixel_format(target.format, aspect).internal);
  };
  Attachments made{make(Aspect::Color), make(Aspect::Depth), gl::make_framebuffer()};
  glNamedFramebufferTexture(made.framebuffer.get(), GL_COLOR_ATTACHMENT0, made.color.get(), 0);
  glNamedFramebufferTexture(made.framebuffer.get(), GL_DEPTH_STENCIL_ATTACHMENT, made.depth.get(),
                            0);
  return made;
}

NativeTarget::NativeTarget(gl::Context& context, const Target& target)
    : context_(context), target_(target), pixels_(make_attachments(target, 1)) {
  const std::vector<int>& counts = context.device().sample_counts;
  if (std::ranges::count(counts, target.samples) == 0) {
    fail_unsupported({}, fmt::format("this driver draws with {} samples a pixel, so only the "
                                     "compute backend can draw with {}",
                                     fmt::join(counts, " or "), target.samples));
  }
  if (target.samples > 1) samples_ = make_attachments(target, target.samples);
  restart();
}

void NativeTarget::blit(GLbitfield buffers) const {
  if (is_resolved_) return;
  glDisable(GL_SCISSOR_TEST);
  glBlitNamedFramebuffer(samples_.framebuffer.get(), pixels_.framebuffer.get(), 0, 0, target_.width,
                         target_.height, 0, 0, target_.width, target_.height, buffers, GL_NEAREST);
}

void NativeTarget::resolve() {
  blit(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  is_resolved_ = true;
}

// Covers the target with triangles, each of which has its number in `triangle`.
void NativeTarget::draw_over(const Attachments& attachments, RenderState state, GLuint texture,
                             const std::string& fragment_shader, int triangles) const {
  const std::array<gl::StageSource, 2> stages = {
      {{GL_VERTEX_SHADER, R"(#version 450 core
        flat out int triangle;
        void main() {
          triangle = gl_InstanceID;
          gl_Position = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1);
        })"},
       {GL_FRAGMENT_SHADER, "#version 450 core\n" + fragment_shader}}};
  glBindFramebuffer(GL_FRAMEBUFFER, attachments.framebuffer.get());
  state.cull = Cull::Off;
  apply_state(state, nullptr, target_);
  glUseProgram(context_.program(stages));
  glBindVertexArray(no_vertices_.get());
  glBindTextureUnit(0, texture);
  glBindSampler(0, 0);
  glDrawArraysInstanced(GL_TRIANGLES, 0, 3, triangles);
}

// A blit or a fetch takes depth through a float, and llvmpipe's each change it by a step. Only the
// depth test sees the stored bits. So the five steps around the blit's result are tested for
// equality, and the one that passes is written down, to be copied back.
void NativeTarget::resolve_depth_exactly() {
  has_exact_depth_ = true;
  blit(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  Attachments found{.color = make_multisampled(target_, GL_R32F),
                    .framebuffer = gl::make_framebuffer()};
  glNamedFramebufferTexture(found.framebuffer.get(), GL_COLOR_ATTACHMENT0, found.color.get(), 0);
  glNamedFramebufferTexture(found.framebuffer.get(), GL_DEPTH_STENCIL_ATTACHMENT,
                            samples_.depth.get(), 0);
  constexpr float kNone = -1;
  glClearTexImage(found.color.get(), 0, GL_RED, GL_FLOAT, &kNone);
  draw_over(found, {.depth_test = Compare::Equal, .depth_write = false}, pixels_.depth.get(), R"(
    layout(binding = 0) uniform sampler2D blitted;
    flat in int triangle;
    out float depth;
    void main() {
      double steps = round(double(texelFetch(blitted, ivec2(gl_FragCoord.xy), 0).x) * 16777215.0lf);
      gl_FragDepth = depth = float(clamp((steps + double(triangle - 2)) / 16777215.0lf, 0.0lf, 1.0lf));
    })",
            5);
  draw_over(pixels_, {.depth_test = Compare::Always, .color_mask = 0}, found.color.get(), R"(
    layout(binding = 0) uniform sampler2DMS found;
    void main() {
      gl_FragDepth = texelFetch(found, ivec2(gl_FragCoord.xy), 0).x;
      if (gl_FragDepth < 0) discard;
    })");
}

// A blit takes whichever sample's depth the driver likes.
void NativeTarget::draw_farthest_depth() const {
  draw_over(pixels_, {.depth_test = Compare::Always, .color_mask = 0}, samples_.depth.get(),
            fmt::format(R"(
    layout(binding = 0) uniform sampler2DMS depths;
    void main() {{
      float farthest = 0;
      for (int s = 0; s < {}; ++s)
        farthest = max(farthest, texelFetch(depths, ivec2(gl_FragCoord.xy), s).x);
      gl_FragDepth = farthest;
    }})",
                        target_.samples));
}

void NativeTarget::copy_to(GLuint snapshot, Aspect aspect) const {
  if (aspect == Aspect::Color) blit(GL_COLOR_BUFFER_BIT);
  if (aspect == Aspect::Depth && !is_resolved_) draw_farthest_depth();
  glCopyImageSubData(texture(aspect), GL_TEXTURE_2D, 0, 0, 0, 0, snapshot, GL_TEXTURE_2D, 0, 0, 0,
                     0, target_.width, target_.height, 1);
}

std::vector<glm::ivec2> NativeTarget::sample_positions() const {
  glBindFramebuffer(GL_FRAMEBUFFER, samples_.framebuffer.get());
  std::vector<glm::ivec2> positions;
  for (int s = 0; s < target_.samples; ++s) {
    std::array<float, 2> place{};
    glGetMultisamplefv(GL_SAMPLE_POSITION, s, place.data());
    positions.push_back(
        glm::clamp(glm::ivec2(glm::round(glm::vec2(place[0], place[1]) * 16.0F)), 0, 15));
  }
  return positions;
}

}  // namespace impasto
