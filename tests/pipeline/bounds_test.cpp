// No kernel reads or writes out of range. llvmpipe forgives that, so every computed index is
// checked by the kernel itself.
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <gmock/gmock.h>

#include <regex>

#include "budget.h"
#include "compile.h"
#include "gl_objects.h"
#include "hooks.h"
#include "subjects.h"
#include "workspace.h"

namespace impasto::test {
namespace {

std::string without_macros(const std::string& glsl) {
  glslang::InitializeProcess();
  glslang::TShader shader(EShLangCompute);
  const char* text = glsl.c_str();
  shader.setStrings(&text, 1);
  glslang::TShader::ForbidIncluder includer;
  std::string plain;
  EXPECT_TRUE(shader.preprocess(GetDefaultResources(), 450, ECoreProfile, false, false,
                                EShMsgDefault, &plain, includer));
  return plain;
}

// Where the bracket at `open` is closed.
std::size_t end_of_index(const std::string& text, std::size_t open) {
  for (int depth = 0;; ++open) {
    depth += text.at(open) == '[' ? 1 : text[open] == ']' ? -1 : 0;
    if (depth == 0) return open;
  }
}

// The size in a declaration is made of numbers and constants, and so is an index that the compiler
// checks.
bool is_computed(const std::string& index) {
  static const std::regex kVariable(R"(\b(?!k[A-Z]|max\b|u?int\b)[a-z_])");
  return std::regex_search(index, kVariable);
}

class KernelBounds : public testing::Test {
 protected:
  void SetUp() override {
    // It is the kernels' text that is under test. Zink, for one, gives wrong lengths of buffers.
    if (!device.device().renderer.starts_with("llvmpipe"))
      GTEST_SKIP() << "it needs llvmpipe's lengths and its ninth buffer";
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 8, fault.get());
  }

  // Each access is numbered from 1, and one that is out of range stores its number.
  void add_checks(std::string& text) {
    text = without_macros(text);
    for (std::size_t open = text.rfind('['); open != std::string::npos;
         open = text.rfind('[', open - 1)) {
      const std::size_t start =
          text.find_last_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.",
                                open - 1) +
          1;
      const std::size_t length = end_of_index(text, open) - open - 1;
      const std::string array = text.substr(start, open - start);
      const std::string index = text.substr(open + 1, length);
      if (array.empty() || array[0] == '.' || !is_computed(index)) continue;
      accesses.push_back(array + "[" + index + "]");
      text.replace(open + 1, length,
                   "checked(int(" + index + "), " + array + ".length(), " +
                       std::to_string(accesses.size()) + ")");
    }
    const std::size_t extension = text.rfind("#extension");
    text.insert(text.find('\n', extension == std::string::npos ? 0 : extension) + 1, R"(
      layout(std430, binding = 8) writeonly buffer Fault { int fault; };
      int checked(int index, int size, int access) {
        if (uint(index) >= uint(size)) fault = access;
        return index;
      }
      #define imageLoad(image, at) imageLoad(image, checked(at, imageSize(image), 1))
    )");
  }

  // The access that was out of range since the last call, or "".
  std::string take_fault() const {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const int access = *gl::ReadBack(fault, 0, 4).as<int>();
    gl::zero_words(fault, 0, 1);
    return access == 0 ? "" : accesses.at(access - 1);
  }

  void expect_in_range(const selftest::Subject& subject, const RenderOptions& way) {
    const Mismatch found = subject.test([&](const Frame& frame, RenderOptions options) {
      options.merge = way.merge;
      options.shapes = way.shapes;
      return device.render(frame, options);
    });
    EXPECT_EQ(found, std::nullopt) << subject.name;
    EXPECT_EQ(take_fault(), "") << subject.name;
  }

  Renderer device{{.self_test = false}};
  const gl::Buffer fault = gl::make_buffer(std::vector{0});
  std::vector<std::string> accesses{"an imageLoad"};
  std::function<void(std::string&)> sabotage = [](std::string&) {};
  const EditedKernels edited{[this](std::string& text) {
    sabotage(text);
    add_checks(text);
  }};
};

TEST_F(KernelBounds, AnAccessPastTheEndIsSeen) {
  sabotage = [](std::string& text) {
    replace_first(text, "uint record = args.chunk.first_slot + bit;",
                  "uint record = args.chunk.first_slot + bit; scratch[scratch.length() + "
                  "int(work.two)] = 0u;");
  };
  device.render(to_frame({.draws = {{{cover({1, 0, 0, 1})}}}}), {.merge = MergePath::Tiled});
  EXPECT_THAT(take_fault(), testing::StartsWith("scratch["));
}

// In lockstep, lanes that skip the branch or have left the loop still come to its accesses.
TEST_F(KernelBounds, HoldInLanesThatSkipAnAccess) {
  const Workspace space;
  space.write("a.shader", image_shader(R"(float _N;
    float4 frag(v2f_img i) : SV_Target {
      float weights[5];
      float4 channels = 0;
      for (int k = 0; k < 5; ++k) weights[k] = k * 0.25;
      int row = (int)i.pos.y * 70000 - 700000;
      if (row >= 0 && row < 4) { weights[row] = 1; channels[row] = weights[(int)_N]; }
      return channels + weights[(int)_N - 2];
    })",
                                       "", "_N (\"\", Float) = 3"));
  const Frame frame = space.plan(
      kSmallScene + "materials: {m: {shader: a.shader}}\nobjects: [{mesh: quad, material: m}]");
  const Capture capture = device.render(frame);
  EXPECT_EQ(take_fault(), "");
  EXPECT_THAT(rgba(capture, 5, 21), testing::ElementsAre(255, 64, 64, 64));
  EXPECT_THAT(rgba(capture, 5, 20), testing::Each(64));
}

TEST(TexelLoads, GiveZeroOutsideTheTexture) {
  Frame frame = to_frame({.draws = {{{cover({})}}}});
  Draw& draw = std::get<Draw>(frame.steps.back());
  draw.program = compile_glsl("loads", R"(#version 450
    in vec4 position;
    void main() { gl_Position = position; })",
                              R"(#version 450
    uniform sampler2D picture;
    out vec4 color;
    void main() { color = texelFetch(picture, ivec2(gl_FragCoord.x - 2.5, 0), int(gl_FragCoord.y) - 14); })");
  Texture white{.width = 2, .height = 1};
  white.bytes.assign(8, 255);
  draw.bindings.textures["picture"] = {std::make_shared<Texture>(white)};
  for (const Backend backend : {Backend::Compute, Backend::Native}) {
    const Capture capture = renderer().render(frame, {.backend = backend});
    for (int x = 0; x < 16; ++x) {
      EXPECT_THAT(rgba(capture, x, 1), testing::Each(x == 2 || x == 3 ? 255 : 0)) << x;
      for (const int y : {2, 15})
        EXPECT_THAT(rgba(capture, x, y), testing::Each(0)) << x << ", " << y;
    }
  }
}

// Full buffers, bands and work left undone are where an index would stray.
TEST_F(KernelBounds, HoldWhenBuffersOverflow) {
  const auto overflow =
      std::ranges::find(selftest::subjects(), std::string("overflow"), &selftest::Subject::name);
  for (const MergePath path : {MergePath::Tiled, MergePath::Atomic})
    expect_in_range(*overflow, {.merge = path, .shapes = pipeline::default_shapes(false)});
}

// It compiles for minutes. Run it with --gtest_also_run_disabled_tests.
TEST_F(KernelBounds, DISABLED_HoldInEverySubjectAndShape) {
  for (const selftest::Subject& subject : selftest::subjects()) {
    for (const bool software : {false, true}) {
      const Shapes shapes = pipeline::default_shapes(software);
      expect_in_range(subject,
                      {.merge = subject.only.value_or(MergePath::Tiled), .shapes = shapes});
      if (!subject.only) expect_in_range(subject, {.merge = MergePath::Atomic, .shapes = shapes});
    }
  }
}

}  // namespace
}  // namespace impasto::test
