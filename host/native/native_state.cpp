#include "native_state.h"

#include <glad/gl.h>

#include <array>

namespace impasto {
namespace {

GLenum to_gl(Compare compare) { return GL_NEVER + static_cast<GLenum>(compare); }

GLenum to_gl(StencilOp op) {
  constexpr std::array<GLenum, 8> kOps = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                          GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
  return kOps.at(static_cast<std::size_t>(op));
}

GLenum to_gl(BlendFactor factor) {
  constexpr std::array<GLenum, 11> kFactors = {GL_ZERO,
                                               GL_ONE,
                                               GL_DST_COLOR,
                                               GL_SRC_COLOR,
                                               GL_ONE_MINUS_DST_COLOR,
                                               GL_SRC_ALPHA,
                                               GL_ONE_MINUS_SRC_COLOR,
                                               GL_DST_ALPHA,
                                               GL_ONE_MINUS_DST_ALPHA,
                                               GL_SRC_ALPHA_SATURATE,
                                               GL_ONE_MINUS_SRC_ALPHA};
  return kFactors.at(static_cast<std::size_t>(factor));
}

GLenum to_gl(BlendOp op) {
  constexpr std::array<GLenum, 20> kOps = {GL_FUNC_ADD,
                                           GL_FUNC_SUBTRACT,
                                           GL_FUNC_REVERSE_SUBTRACT,
                                           GL_MIN,
                                           GL_MAX,
                                           GL_MULTIPLY_KHR,
                                           GL_SCREEN_KHR,
                                           GL_OVERLAY_KHR,
                                           GL_DARKEN_KHR,
                                           GL_LIGHTEN_KHR,
                                           GL_COLORDODGE_KHR,
                                           GL_COLORBURN_KHR,
                                           GL_HARDLIGHT_KHR,
                                           GL_SOFTLIGHT_KHR,
                                           GL_DIFFERENCE_KHR,
                                           GL_EXCLUSION_KHR,
                                           GL_HSL_HUE_KHR,
                                           GL_HSL_SATURATION_KHR,
                                           GL_HSL_COLOR_KHR,
                                           GL_HSL_LUMINOSITY_KHR};
  return kOps.at(static_cast<std::size_t>(op));
}

void enable(GLenum feature, bool on) { (on ? glEnable : glDisable)(feature); }

void apply_stencil(const StencilState& stencil) {
  enable(GL_STENCIL_TEST, stencil.tests() || stencil.writes());
  glStencilMask(stencil.write_mask);
  for (const auto& [side, face] : {std::pair{GL_FRONT, stencil.front}, {GL_BACK, stencil.back}}) {
    glStencilFuncSeparate(side, to_gl(face.compare), stencil.ref, stencil.read_mask);
    glStencilOpSeparate(side, to_gl(face.fail), to_gl(face.depth_fail), to_gl(face.pass));
  }
}

void apply_blend(const BlendState& blend) {
  enable(GL_BLEND, blend.enabled());
  if (is_advanced(blend.color.op)) return glBlendEquation(to_gl(blend.color.op));
  glBlendEquationSeparate(to_gl(blend.color.op), to_gl(blend.alpha.op));
  glBlendFuncSeparate(to_gl(blend.color.src), to_gl(blend.color.dst), to_gl(blend.alpha.src),
                      to_gl(blend.alpha.dst));
}

void set_rect(PFNGLVIEWPORTPROC set, const std::optional<Rect>& given, const Target& target) {
  const Rect rect = given.value_or(Rect{0, 0, target.width, target.height});
  set(rect.x, target.height - rect.y - rect.height, rect.width, rect.height);
}

}  // namespace

void apply_state(const RenderState& state, const RenderState* previous, const Target& target) {
  const auto changed = [&](auto RenderState::*member) {
    return previous == nullptr || previous->*member != state.*member;
  };
  if (previous == nullptr) glEnable(GL_DEPTH_TEST);
  if (changed(&RenderState::cull)) {
    enable(GL_CULL_FACE, state.cull != Cull::Off);
    glCullFace(state.cull == Cull::Front ? GL_FRONT : GL_BACK);
  }
  if (changed(&RenderState::front_face))
    glFrontFace(state.front_face == Winding::Clockwise ? GL_CW : GL_CCW);
  if (changed(&RenderState::depth_test)) glDepthFunc(to_gl(state.depth_test));
  if (changed(&RenderState::depth_write)) glDepthMask(state.depth_write ? GL_TRUE : GL_FALSE);
  if (changed(&RenderState::depth_clip)) enable(GL_DEPTH_CLAMP, !state.depth_clip);
  if (changed(&RenderState::offset_factor) || changed(&RenderState::offset_units)) {
    enable(GL_POLYGON_OFFSET_FILL, state.offset_factor != 0 || state.offset_units != 0);
    glPolygonOffset(state.offset_factor, state.offset_units);
  }
  if (changed(&RenderState::stencil)) apply_stencil(state.stencil);
  if (changed(&RenderState::blend)) apply_blend(state.blend);
  if (changed(&RenderState::alpha_to_coverage))
    enable(GL_SAMPLE_ALPHA_TO_COVERAGE, state.alpha_to_coverage);
  if (changed(&RenderState::color_mask)) {
    const auto on = [&](ColorMask channel) -> GLboolean {
      return (state.color_mask & channel) != 0;
    };
    glColorMask(on(kMaskR), on(kMaskG), on(kMaskB), on(kMaskA));
  }
  if (changed(&RenderState::viewport)) set_rect(glViewport, state.viewport, target);
  if (changed(&RenderState::scissor)) {
    enable(GL_SCISSOR_TEST, state.scissor.has_value());
    set_rect(glScissor, state.scissor, target);
  }
}

}  // namespace impasto
