#include "gl_borrowed_state.h"

#include <array>

#include "gl_objects.h"
#include "impasto/limits.h"
#include "impasto/mesh.h"

namespace impasto::gl {
namespace {

using Undo = std::vector<std::function<void()>>;

constexpr GLuint kBindings = 8;  // Of images, storage buffers and uniform buffers.

GLint integer_at(GLenum name, GLuint index) {
  GLint value = 0;
  glGetIntegeri_v(name, index, &value);
  return value;
}

std::array<GLfloat, 4> floats(GLenum name) {
  std::array<GLfloat, 4> values{};
  glGetFloatv(name, values.data());
  return values;
}

// Reads the named state, and adds a step to `undo` that passes the values to `set`, in this order.
template <typename Set, typename... Names>
void keep(Undo& undo, Set set, Names... names) {
  undo.emplace_back([set, ... values = integer(names)] { set(values...); });
}

// As `keep`, for indexed state: both the query and `set` take the index first.
template <typename Set, typename... Names>
void keep_at(Undo& undo, Set set, GLuint index, Names... names) {
  undo.emplace_back([set, index, ... values = integer_at(names, index)] { set(index, values...); });
}

// glBindTextureUnit cannot put back "no texture" without emptying the unit's other targets too.
void keep_texture(Undo& undo, GLuint unit, GLenum target, GLenum binding) {
  undo.emplace_back([=, texture = integer_at(binding, unit)] {
    if (integer_at(binding, unit) == texture) return;
    const GLint active = integer(GL_ACTIVE_TEXTURE);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glActiveTexture(active);
  });
}

void borrow_switches(Undo& undo) {
  const auto turn_off = [&](GLenum feature) {
    undo.emplace_back(
        [feature, set = glIsEnabled(feature) != 0 ? glEnable : glDisable] { set(feature); });
    glDisable(feature);
  };
  for (const GLenum feature : {GL_COLOR_LOGIC_OP,
                               GL_CULL_FACE,
                               GL_DEPTH_CLAMP,
                               GL_DEPTH_TEST,
                               GL_DITHER,
                               GL_FRAMEBUFFER_SRGB,
                               GL_LINE_SMOOTH,
                               GL_POLYGON_OFFSET_FILL,
                               GL_POLYGON_SMOOTH,
                               GL_PRIMITIVE_RESTART,
                               GL_PRIMITIVE_RESTART_FIXED_INDEX,
                               GL_PROGRAM_POINT_SIZE,
                               GL_MULTISAMPLE,
                               GL_SAMPLE_ALPHA_TO_COVERAGE,
                               GL_SAMPLE_ALPHA_TO_ONE,
                               GL_SAMPLE_COVERAGE,
                               GL_SAMPLE_MASK,
                               GL_SAMPLE_SHADING,
                               GL_RASTERIZER_DISCARD,
                               GL_STENCIL_TEST,
                               GL_TEXTURE_CUBE_MAP_SEAMLESS}) {
    turn_off(feature);
  }
  for (GLint i = 0; i < integer(GL_MAX_CLIP_DISTANCES); ++i) turn_off(GL_CLIP_DISTANCE0 + i);
}

void borrow_rasterizer(Undo& undo) {
  keep(undo, glClipControl, GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE);
  keep(undo, glProvokingVertex, GL_PROVOKING_VERTEX);
  keep(undo, glCullFace, GL_CULL_FACE_MODE);
  keep(undo, glFrontFace, GL_FRONT_FACE);
  keep(undo, std::bind_front(glPatchParameteri, GL_PATCH_VERTICES), GL_PATCH_VERTICES);
  undo.emplace_back([mode = floats(GL_POLYGON_MODE)[0], width = floats(GL_LINE_WIDTH)[0],
                     size = floats(GL_POINT_SIZE)[0], factor = floats(GL_POLYGON_OFFSET_FACTOR)[0],
                     units = floats(GL_POLYGON_OFFSET_UNITS)[0]] {
    glPolygonMode(GL_FRONT_AND_BACK, static_cast<GLenum>(mode));
    glLineWidth(width);
    glPointSize(size);
    glPolygonOffset(factor, units);
  });
  for (GLint i = 0; i < integer(GL_MAX_VIEWPORTS); ++i) {
    std::array<GLfloat, 4> viewport{};
    std::array<GLdouble, 2> range{};
    std::array<GLint, 4> scissor{};
    glGetFloati_v(GL_VIEWPORT, i, viewport.data());
    glGetDoublei_v(GL_DEPTH_RANGE, i, range.data());
    glGetIntegeri_v(GL_SCISSOR_BOX, i, scissor.data());
    undo.emplace_back([=, set = glIsEnabledi(GL_SCISSOR_TEST, i) != 0 ? glEnablei : glDisablei] {
      glViewportIndexedfv(i, viewport.data());
      glDepthRangeIndexed(i, range[0], range[1]);
      glScissorIndexedv(i, scissor.data());
      set(GL_SCISSOR_TEST, i);
    });
  }
  glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  glLineWidth(1);
  glPointSize(1);
  glDepthRange(0, 1);
}

// This state is only saved and not reset, since the native backend sets all of it before it draws.
void borrow_merge(Undo& undo) {
  keep(undo, glDepthFunc, GL_DEPTH_FUNC);
  keep(undo, glDepthMask, GL_DEPTH_WRITEMASK);
  keep(undo, std::bind_front(glStencilMaskSeparate, GL_FRONT), GL_STENCIL_WRITEMASK);
  keep(undo, std::bind_front(glStencilMaskSeparate, GL_BACK), GL_STENCIL_BACK_WRITEMASK);
  keep(undo, std::bind_front(glStencilFuncSeparate, GL_FRONT), GL_STENCIL_FUNC, GL_STENCIL_REF,
       GL_STENCIL_VALUE_MASK);
  keep(undo, std::bind_front(glStencilFuncSeparate, GL_BACK), GL_STENCIL_BACK_FUNC,
       GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK);
  keep(undo, std::bind_front(glStencilOpSeparate, GL_FRONT), GL_STENCIL_FAIL,
       GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS);
  keep(undo, std::bind_front(glStencilOpSeparate, GL_BACK), GL_STENCIL_BACK_FAIL,
       GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS);
  // An advanced equation can be set only for colour and alpha together.
  const auto set_equations = [](GLuint buffer, GLenum color, GLenum alpha) {
    if (color == alpha) return glBlendEquationi(buffer, color);
    glBlendEquationSeparatei(buffer, color, alpha);
  };
  for (GLint i = 0; i < integer(GL_MAX_DRAW_BUFFERS); ++i) {
    keep_at(undo, set_equations, i, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA);
    keep_at(undo, glBlendFuncSeparatei, i, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
            GL_BLEND_DST_ALPHA);
    std::array<GLboolean, 4> mask{};
    glGetBooleani_v(GL_COLOR_WRITEMASK, i, mask.data());
    undo.emplace_back([=, set = glIsEnabledi(GL_BLEND, i) != 0 ? glEnablei : glDisablei] {
      glColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
      set(GL_BLEND, i);
    });
  }
}

void borrow_pixel_transfer(Undo& undo) {
  for (const GLenum name :
       {GL_PACK_SWAP_BYTES, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_ROWS,
        GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_IMAGES, GL_PACK_ALIGNMENT, GL_UNPACK_SWAP_BYTES,
        GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
        GL_UNPACK_SKIP_IMAGES, GL_UNPACK_ALIGNMENT}) {
    keep(undo, std::bind_front(glPixelStorei, name), name);
    glPixelStorei(name, name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT ? 4 : 0);
  }
  keep(undo, std::bind_front(glBindBuffer, GL_PIXEL_PACK_BUFFER), GL_PIXEL_PACK_BUFFER_BINDING);
  keep(undo, std::bind_front(glBindBuffer, GL_PIXEL_UNPACK_BUFFER), GL_PIXEL_UNPACK_BUFFER_BINDING);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

// Saves the indexed bindings of one kind of buffer, with their ranges.
void borrow_ranges(Undo& undo, GLenum target, GLenum binding, GLenum start, GLenum size) {
  for (GLuint i = 0; i < kBindings; ++i) {
    GLint64 offset = 0;
    GLint64 bytes = 0;
    glGetInteger64i_v(start, i, &offset);
    glGetInteger64i_v(size, i, &bytes);
    undo.emplace_back([=, buffer = integer_at(binding, i)] {
      if (buffer == 0 || bytes <= 0) return glBindBufferBase(target, i, buffer);
      glBindBufferRange(target, i, buffer, offset, bytes);
    });
  }
  keep(undo, std::bind_front(glBindBuffer, target), binding);  // The calls above set it too.
}

void borrow_bindings(Undo& undo) {
  keep(undo, glUseProgram, GL_CURRENT_PROGRAM);
  keep(undo, glBindVertexArray, GL_VERTEX_ARRAY_BINDING);
  keep(undo, std::bind_front(glBindFramebuffer, GL_DRAW_FRAMEBUFFER), GL_DRAW_FRAMEBUFFER_BINDING);
  keep(undo, std::bind_front(glBindFramebuffer, GL_READ_FRAMEBUFFER), GL_READ_FRAMEBUFFER_BINDING);
  keep(undo, std::bind_front(glBindBuffer, GL_DISPATCH_INDIRECT_BUFFER),
       GL_DISPATCH_INDIRECT_BUFFER_BINDING);
  borrow_ranges(undo, GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                GL_UNIFORM_BUFFER_SIZE);
  borrow_ranges(undo, GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING,
                GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE);
  for (GLuint unit = 0; unit < kBindings; ++unit) {
    keep_at(undo, glBindImageTexture, unit, GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL,
            GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS,
            GL_IMAGE_BINDING_FORMAT);
  }
  for (GLuint unit = 0; unit < limits::kMaxTexturesPerProgram; ++unit) {
    keep_at(undo, glBindSampler, unit, GL_SAMPLER_BINDING);
    keep_texture(undo, unit, GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D);
    keep_texture(undo, unit, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY);
    keep_texture(undo, unit, GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE);
    keep_texture(undo, unit, GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D);
    keep_texture(undo, unit, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP);
  }
  // A compatibility context cannot be asked for attribute 0.
  for (GLuint location = 1; location < kAttributeCount; ++location) {
    std::array<GLfloat, 4> value{};
    glGetVertexAttribfv(location, GL_CURRENT_VERTEX_ATTRIB, value.data());
    undo.emplace_back([=] { glVertexAttrib4fv(location, value.data()); });
  }
}

}  // namespace

BorrowedState::BorrowedState() {
  borrow_switches(undo_);
  borrow_rasterizer(undo_);
  borrow_merge(undo_);
  borrow_pixel_transfer(undo_);
  borrow_bindings(undo_);
}

BorrowedState::~BorrowedState() {
  for (const std::function<void()>& put_back : undo_) put_back();
}

}  // namespace impasto::gl
