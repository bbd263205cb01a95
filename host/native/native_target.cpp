#include "native_target.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "fail.h"
#include "gl_textures.h"
#include "native_state.h"

namespace impasto {

// A target always has a depth buffer: without one, llvmpipe takes a path that rounds differently.
NativeTarget::Attachments NativeTarget::make_attachments(const Target& target, int samples) {
  const auto make = [&](Aspect aspect) {
    if (samples == 1) return gl::make_target_texture(target, aspect);
    gl::Texture texture = gl::make_texture(GL_TEXTURE_2D_MULTISAMPLE);
    glTextureStorage2DMultisample(texture.get(), samples,
                                  gl::pixel_format(target.format, aspect).internal, target.width,
                                  target.height, GL_TRUE);
    gl::check_memory();
    return texture;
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

// A blit takes whichever sample's depth the driver likes.
void NativeTarget::draw_farthest_depth() const {
  const std::array<gl::StageSource, 2> stages = {
      {{GL_VERTEX_SHADER,
        "#version 450 core\n"
        "void main() { gl_Position = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1); "
        "}"},
       {GL_FRAGMENT_SHADER, fmt::format(R"(#version 450 core
        layout(binding = 0) uniform sampler2DMS depths;
        void main() {{
          float farthest = 0;
          for (int s = 0; s < {}; ++s)
            farthest = max(farthest, texelFetch(depths, ivec2(gl_FragCoord.xy), s).x);
          gl_FragDepth = farthest;
        }})",
                                        target_.samples)}}};
  glBindFramebuffer(GL_FRAMEBUFFER, pixels_.framebuffer.get());
  apply_state({.cull = Cull::Off, .depth_test = Compare::Always, .color_mask = 0}, nullptr,
              target_);
  glUseProgram(context_.program(stages));
  glBindVertexArray(no_vertices_.get());
  glBindTextureUnit(0, samples_.depth.get());
  glBindSampler(0, 0);
  glDrawArrays(GL_TRIANGLES, 0, 3);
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
