// What llvmpipe takes in its stride, and a GPU's driver rejects or does slowly.
#include <gmock/gmock.h>

#include <set>

#include "budget.h"
#include "compile.h"
#include "gl_objects.h"
#include "hooks.h"
#include "kernel_list.h"
#include "kernel_resources.h"
#include "layout.h"
#include "random_scene.h"
#include "workspace.h"

namespace impasto::test {
namespace {

TEST(Portability, DivisionRoundsAsIeeeDoes) {
  constexpr std::size_t kPairs = 1 << 16;
  Dice dice(0);
  const auto number = [&] {  // Significands of few bits give whole quotients, and near misses.
    const int bits = dice.among({3, 12, 24});
    const int significand = (1 + dice.below((1 << bits) - 1)) << (24 - bits);
    return std::ldexp(static_cast<float>(significand - dice.below(2)), dice.below(80) - 60) *
           dice.among({-1.0F, 1.0F});
  };
  std::vector<float> numbers(2 * kPairs);
  std::ranges::generate(numbers, number);
  numbers[0] = 0;

  const Renderer own;
  const pipeline::Kernel& kernel = pipeline::kernel_named("clear_masks");  // For its includes.
  // GLSL allows a division to be this far off.
  for (const std::string error : {"", " * 1.0000003", " * 0.9999997"}) {
    std::string text = pipeline::kernel_source({&kernel}, {});
    ASSERT_TRUE(replace_first(text, "1.0 / float(divisor)", "1.0 / float(divisor)" + error));
    text.erase(text.find("void main"));
    text += R"(
      void main() {
        uint i = 2u * gl_GlobalInvocationID.x;
        scratch[i] = floatBitsToUint(divide(uintBitsToFloat(scratch[i]), uintBitsToFloat(scratch[i + 1u])));
      })";
    const gl::Program program =
        gl::link_program(std::array{gl::StageSource{GL_COMPUTE_SHADER, text}});
    const gl::Buffer buffer = gl::make_buffer(numbers);
    glUseProgram(program.get());
    pipeline::KernelResources resources;
    resources.set(pipeline::Storage::Scratch, buffer);
    resources.bind_for(kernel);
    glDispatchCompute(kPairs / kernel.group_size({}), 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const gl::ReadBack quotients(buffer, 0, numbers.size() * sizeof(float));
    for (std::size_t i = 0; i < numbers.size(); i += 2)
      ASSERT_EQ(quotients.as<float>()[i], numbers[i] / numbers[i + 1])
          << numbers[i] << " / " << numbers[i + 1];
  }
}

TEST(Portability, AGpuNeedsDoublesOnlyToClip) {
  const Frame frame = to_frame({.draws = {{{cover({1, 0, 0, 1})}}}});
  std::set<std::string_view> with_doubles;
  for (const MergePath path : {MergePath::Tiled, MergePath::Atomic}) {
    for (pipeline::ListedKernel& each :
         list_kernels(frame, {.merge = path}, pipeline::gpu_settings())) {
      replace_first(each.glsl, "\n",
                    "\n#define double !\n#define dvec2 !\n#define dvec3 !\n#define dvec4 !\n");
      if (find_compute_error(each.glsl)) with_doubles.insert(each.kernel->name);
    }
  }
  EXPECT_THAT(with_doubles, testing::ElementsAre("clip"));
}

// It interpolates varyings and keeps counts in other ways, to spare registers.
TEST(Portability, AGpusShapeShadesAndCountsAlike) {
  Diagnostics ignored;
  const Frame frame =
      plan_file(kSource / "data/gallery/refraction.yaml", {.size = {{61, 37}}}, ignored);
  const auto draw = [&](bool software) {
    return renderer().render(
        frame, {.count = Counting::All, .shapes = pipeline::default_shapes(software)});
  };
  const Capture gpu = draw(false), software = draw(true);
  EXPECT_TRUE(same_pixels(gpu, software));
  EXPECT_TRUE(same_counts(gpu, software));
}

TEST(Portability, BuffersThatKernelsUseAreNeverMappedReadOrClearedByTheByte) {
  Renderer own;
  std::set<GLuint> bound;
  std::set<GLenum> formats;
  int mappings = 0;
  const Hook<glad_glBindBufferBase> bind([&](GLenum target, GLuint index, GLuint buffer) {
    bound.insert(buffer);
    Hook<glad_glBindBufferBase>::real(target, index, buffer);
  });
  const Hook<glad_glDeleteBuffers> release([&](GLsizei count, const GLuint* buffers) {
    bound.erase(*buffers);
    Hook<glad_glDeleteBuffers>::real(count, buffers);
  });
  const Hook<glad_glMapNamedBufferRange> map([&](GLuint buffer, auto... rest) {
    ++mappings;
    EXPECT_FALSE(bound.contains(buffer));
    return Hook<glad_glMapNamedBufferRange>::real(buffer, rest...);
  });
  const Hook<glad_glClearNamedBufferSubData> clear([&](GLuint buffer, GLenum format, auto... rest) {
    formats.insert(format);
    Hook<glad_glClearNamedBufferSubData>::real(buffer, format, rest...);
  });
  const Hook<glad_glClearNamedBufferData> clear_all(
      [&](GLuint buffer, GLenum format, auto... rest) {
        formats.insert(format);
        Hook<glad_glClearNamedBufferData>::real(buffer, format, rest...);
      });
  const Hook<glad_glGetNamedBufferSubData> read([](auto...) { ADD_FAILURE() << "a direct read"; });

  const Frame frame = to_frame({.draws = {{{cover({1, 0, 0, 1})}}}});
  own.render(frame, {.merge = MergePath::Atomic, .count = Counting::All});
  own.render(frame, {.watched_pixel = glm::ivec2(1)});
  EXPECT_GT(mappings, 0);
  EXPECT_THAT(formats, testing::AllOf(testing::Contains(GL_R32UI),
                                      testing::IsSubsetOf({GL_R32UI, GL_RG32UI, GL_RGBA32UI})));
}

}  // namespace
}  // namespace impasto::test
