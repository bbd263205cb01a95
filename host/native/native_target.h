// A target as the native backend stores it: textures in a framebuffer, and with several samples a
// second set of them that is resolved into the first.
#pragma once

#include "gl_context.h"
#include "impasto/frame.h"

namespace impasto {

class NativeTarget {
 public:
  /// Throws `Error` if the driver lacks the target's number of samples.
  NativeTarget(gl::Context& context, const Target& target);

  /// Starts a frame, with all of its samples.
  void restart() { is_resolved_ = has_exact_depth_ = target_.samples == 1; }
  bool is_resolved() const { return is_resolved_; }
  bool has_exact_depth() const { return has_exact_depth_; }
  GLuint framebuffer_for(const Draw& draw) const {
    return (draw.after_resolve || target_.samples == 1 ? pixels_ : samples_).framebuffer.get();
  }
  /// What a clear goes to now.
  GLuint framebuffer() const { return (is_resolved_ ? pixels_ : samples_).framebuffer.get(); }
  /// Of one sample. With several, it holds only what `blit` last put there.
  GLuint texture(Aspect aspect) const { return pixels_.texture(aspect); }

  // These leave any framebuffer, program, texture and render state bound.

  /// Resolves the buffers of that GL mask, unless the target has one sample by now.
  void blit(GLbitfield buffers) const;
  /// Makes it a target of one sample for the rest of the frame.
  void resolve();
  /// Resolves depth and stencil to sample 0's, in every bit. It is slow.
  void resolve_depth_exactly();
  void copy_to(GLuint snapshot, Aspect aspect) const;

  /// In sixteenths of a pixel, as the driver has them.
  std::vector<glm::ivec2> sample_positions() const;

 private:
  struct Attachments {
    gl::Texture color, depth;
    gl::Framebuffer framebuffer;
    GLuint texture(Aspect aspect) const { return (aspect == Aspect::Color ? color : depth).get(); }
  };
  static Attachments make_attachments(const Target& target, int samples);
  void draw_over(const Attachments& attachments, RenderState state, GLuint texture,
                 const std::string& fragment_shader, int triangles = 1) const;
  void draw_farthest_depth() const;

  gl::Context& context_;
  Target target_;
  Attachments pixels_, samples_;
  gl::VertexArray no_vertices_ = gl::make_vertex_array();
  bool is_resolved_ = false, has_exact_depth_ = false;
};

}  // namespace impasto
