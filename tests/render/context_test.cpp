// The library as a guest: in a caller's OpenGL context, and on a caller's standard streams.
#include <glad/egl.h>
#include <gmock/gmock.h>

#include "gl_objects.h"
#include "gl_platform.h"
#include "impasto/explain.h"
#include "workspace.h"

namespace impasto::test {
namespace {

class CallersContext : public testing::Test {
 protected:
  void SetUp() override {
    renderer();
    for (const gl::ContextFactory& open : gl::headless_factories()) {
      if (!platform) platform = open(false);
    }
    if (!platform) GTEST_SKIP() << "there is no EGL";
  }

  // Textured, blended and stencilled, with a grab.
  static Frame scene() {
    Diagnostics ignored;
    return plan_file(kSource / "data/gallery/refraction.yaml", {.size = {{61, 37}}}, ignored);
  }

  static int live_objects() {
    int live = 0;
    for (const auto exists : {glIsBuffer, glIsTexture, glIsSampler, glIsFramebuffer,
                              glIsVertexArray, glIsQuery, glIsShader, glIsProgram}) {
      for (GLuint name = 1; name < 2000; ++name) live += exists(name);
    }
    return live;
  }

  std::unique_ptr<gl::PlatformContext> platform;
};

std::vector<GLint> state_now() {
  std::vector<GLint> values;
  for (const GLenum name : {GL_RASTERIZER_DISCARD,
                            GL_COLOR_LOGIC_OP,
                            GL_CLIP_DISTANCE0,
                            GL_CLIP_ORIGIN,
                            GL_POLYGON_MODE,
                            GL_DEPTH_RANGE,
                            GL_PACK_ROW_LENGTH,
                            GL_UNPACK_SKIP_ROWS,
                            GL_PIXEL_PACK_BUFFER_BINDING,
                            GL_PIXEL_UNPACK_BUFFER_BINDING,
                            GL_VIEWPORT,
                            GL_SCISSOR_BOX,
                            GL_SCISSOR_TEST,
                            GL_DEPTH_TEST,
                            GL_DEPTH_FUNC,
                            GL_DEPTH_WRITEMASK,
                            GL_BLEND,
                            GL_BLEND_SRC_RGB,
                            GL_COLOR_WRITEMASK,
                            GL_CULL_FACE,
                            GL_FRONT_FACE,
                            GL_STENCIL_WRITEMASK,
                            GL_STENCIL_BACK_FUNC,
                            GL_DITHER,
                            GL_FRAMEBUFFER_SRGB,
                            GL_TEXTURE_CUBE_MAP_SEAMLESS,
                            GL_CURRENT_PROGRAM,
                            GL_VERTEX_ARRAY_BINDING,
                            GL_DRAW_FRAMEBUFFER_BINDING,
                            GL_TEXTURE_BINDING_2D,
                            GL_SAMPLER_BINDING,
                            GL_UNIFORM_BUFFER_BINDING}) {
    std::array<GLint, 4> value{};
    glGetIntegerv(name, value.data());
    values.insert(values.end(), value.begin(), value.end());
  }
  for (const GLenum name : {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_SIZE,
                            GL_UNIFORM_BUFFER_BINDING, GL_IMAGE_BINDING_NAME}) {
    glGetIntegeri_v(name, 0, &values.emplace_back());
  }
  return values;
}

TEST_F(CallersContext, NeitherSideSeesTheOthersState) {
  const Frame frame = scene();
  for (const Backend backend : {Backend::Compute, Backend::Native}) {
    const Capture expected = renderer().render(frame, {.backend = backend});
    ASSERT_FALSE(expected.is_flat());

    platform->make_current();
    const gl::Buffer buffer = gl::make_buffer(1024);
    const gl::Texture texture = gl::make_texture(GL_TEXTURE_2D);
    for (const GLenum feature :
         {GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE0, GL_SCISSOR_TEST, GL_BLEND}) {
      glEnable(feature);
    }
    glLogicOp(GL_INVERT);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glDepthRange(1, 0.5);
    glViewport(1, 2, 3, 4);
    glScissor(5, 6, 7, 8);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glBlendFunc(GL_DST_COLOR, GL_ONE);
    glStencilMask(3);
    glPixelStorei(GL_PACK_ROW_LENGTH, 999);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 5);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer.get());
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.get());
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, buffer.get(), 0, 64);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer.get());
    glBindTexture(GL_TEXTURE_2D, texture.get());
    const std::vector<GLint> before = state_now();
    EGLContext context = eglGetCurrentContext();

    Renderer guest({.gl_loader = eglGetProcAddress});
    EXPECT_TRUE(same_pixels(guest.render(frame, {.backend = backend}), expected));
    EXPECT_EQ(eglGetCurrentContext(), context);
    EXPECT_EQ(state_now(), before);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
  }
}

TEST_F(CallersContext, AnEmptyTextureUnitStaysEmptyWhileAJobLives) {
  Renderer own({.gl_loader = eglGetProcAddress});
  const std::vector<GLint> before = state_now();
  for (const Backend backend : {Backend::Compute, Backend::Native}) {
    const auto job = own.load(scene(), {.backend = backend});
    job->run();
    EXPECT_EQ(state_now(), before);
  }
}

TEST_F(CallersContext, EverythingThatIsCreatedIsReleased) {
  const Frame frame = scene();
  {
    Renderer guest({.gl_loader = eglGetProcAddress});
    guest.render(frame);
    guest.render(frame, {.backend = Backend::Native, .count = Counting::Basic});
    const int kernels = live_objects();
    EXPECT_GT(kernels, 0);
    guest.render(frame);
    EXPECT_EQ(live_objects(), kernels);
  }
  EXPECT_EQ(live_objects(), 0);
}

TEST_F(CallersContext, ItMustBeCurrent) {
  platform.reset();
  EXPECT_THAT(error_from([] { Renderer({.gl_loader = eglGetProcAddress}); }).message,
              testing::HasSubstr("no current context"));
  // The failure leaves other renderers whole.
  EXPECT_FALSE(renderer().render(scene(), {.backend = Backend::Native}).is_flat());
}

TEST(Library, ThrowsAndPrintsNothing) {
  const Workspace space;
  const std::map<std::string, std::string> broken = {
      {"a.shader", image_shader("float4 frag(v2f_img i) : SV_Target { return nonsense; }")},
      {"a.yaml", "objects: [{mesh: "},
      {"a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [7]}]})"},
      {"a.fbx", "Kaydara FBX Binary  "},
      {"a.obj", "f 1 2 3"}};
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  std::size_t errors = 0;
  for (const auto& file : broken) {
    const auto draw = [&] { draw_file(space.write(file.first, file.second)); };
    errors += error_from(draw).message != "no error" ? 1 : 0;
  }
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(errors, broken.size());
}

}  // namespace
}  // namespace impasto::test
