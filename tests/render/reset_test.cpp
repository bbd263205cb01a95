// Resets of the device, injected at the driver's functions, and the bound that keeps clear of them.
#include <gmock/gmock.h>

#include "hooks.h"
#include "launch.h"
#include "reference.h"
#include "workspace.h"

namespace impasto::test {
namespace {

class DeviceReset : public testing::Test {
 protected:
  static void expect_reset(const std::function<void()>& action) {
    try {
      action();
      ADD_FAILURE() << "the reset went unnoticed";
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::NoDevice);
      EXPECT_THAT(error.diagnostic().message, testing::HasSubstr("was reset"));
    }
  }

  // The job has run well once, so that there are stale results to be read.
  std::unique_ptr<Job> finished_job(Backend backend) {
    std::unique_ptr<Job> job =
        device.load(to_frame({.draws = {{{cover({1, 0, 0, 1})}}}}), {.backend = backend});
    job->run();
    return job;
  }

  Renderer device;
};

TEST_F(DeviceReset, IsNoticedByItsStatusOrItsError) {
  for (const Backend backend : {Backend::Compute, Backend::Native}) {
    const std::unique_ptr<Job> job = finished_job(backend);
    const auto nothing_works = [&] {
      expect_reset([&] { job->run(); });
      expect_reset([&] { job->capture(); });
      expect_reset([&] { device.time_ms(*job); });
      expect_reset([&] { finished_job(backend); });
    };
    {
      const Hook<glad_glGetGraphicsResetStatus> status(
          [] { return GLenum{GL_INNOCENT_CONTEXT_RESET}; });
      nothing_works();
    }
    const Hook<glad_glGetError> error([] { return GLenum{GL_CONTEXT_LOST}; });
    nothing_works();
  }
}

TEST_F(DeviceReset, IsNoticedWhenTheDriverOnlyDropsCommands) {
  const std::unique_ptr<Job> job = finished_job(Backend::Compute);
  const auto drop = [](auto...) {};
  const Hook<glad_glDispatchCompute> direct(drop);
  const Hook<glad_glDispatchComputeIndirect> indirect(drop);
  const Hook<glad_glClearNamedBufferSubData> clears(drop);
  expect_reset([&] { job->run(); });
}

TEST_F(DeviceReset, ACommandThatFindsNoMemoryVoidsTheRunToo) {
  const std::unique_ptr<Job> job = finished_job(Backend::Compute);
  GLenum pending = GL_OUT_OF_MEMORY;
  const Hook<glad_glGetError> error([&] { return std::exchange(pending, GL_NO_ERROR); });
  EXPECT_THAT(error_from([&] { job->run(); }).message, testing::HasSubstr("memory"));
}

TEST_F(DeviceReset, IsAskedForWithRobustAccess) {
  if (!on_llvmpipe()) GTEST_SKIP() << "OpenGL 4.5 does not oblige EGL to offer them";
  EXPECT_TRUE(device.device().reset_notification);
  EXPECT_TRUE(device.device().robust_access);
}

// The host cannot foresee this work: it comes from a uniform.
TEST(DispatchBound, SplitsWorkInProportionToAShadersLoop) {
  constexpr std::uint64_t kBound = 1 << 21, kPixels = 128 * 128;
  const Workspace space;
  space.write("a.shader", image_shader(R"(float _N;
    float4 frag(v2f_img i) : SV_Target {
      float sum = i.uv.x;
      for (int k = 0; k < _N; ++k) sum = frac(sum * 1.5 + i.uv.y);
      return sum;
    })",
                                       "", "_N (\"\", Float) = 0"));
  for (const MergePath path : {MergePath::Tiled, MergePath::Atomic}) {
    std::map<int, std::uint64_t>
        shadings;  // Dispatches of the kernel that holds the loop, or near it.
    std::map<int, std::uint64_t> flushes;
    for (const int passes : {1, 400}) {
      const Frame frame = space.plan(
          "size: [128, 128]\ncamera: {position: [0, 0, -5], orthographic_size: 0.5}\n"
          "objects: [{mesh: quad, material: m}]\nmaterials: {m: {shader: a.shader, properties: "
          "{_N: " +
          std::to_string(passes) + "}}}");
      const auto job =
          renderer().load(frame, {.merge = path, .capacities = {.dispatch_steps = kBound}});
      job->run();
      EXPECT_TRUE(same_pixels(job->capture(), renderer().render(frame, {.merge = path})));
      const Hook<glad_glFlush> flush([&] { ++flushes[passes]; });
      const Hook<glad_glDispatchComputeIndirect> hook([&](GLintptr at) {
        ++shadings[passes];
        Hook<glad_glDispatchComputeIndirect>::real(at);
      });
      job->run();
    }
    // A pass is at least four operations.
    EXPECT_GE(shadings[400], kPixels * 400 * 4 / kBound);
    EXPECT_GE(shadings[400], 4 * shadings[1]);
    EXPECT_GE(flushes[400], kPixels * 400 * 4 / kBound);
    EXPECT_LE(4 * flushes[1], flushes[400]);
  }
}

// The frame is drawn twice to count hidden fragments, and here only the first time is too slow.
TEST(DispatchBound, AStopInTheFirstPassAloneIsHeeded) {
  const FlatScene scene{.draws = {{{cover({1, 0, 0, 1}, 0.5F)}}, {{cover({0, 1, 0, 1})}}}};
  const auto job = renderer().load(
      to_frame(scene), {.count = Counting::All, .capacities = {.dispatch_steps = 1 << 30}});
  bool first_pass = true;
  std::uint32_t batch = 0;
  // This marks the first chunk as past its bound, once.
  const Hook<glad_glBindBufferRange> bind(
      [&](GLenum target, GLuint index, GLuint buffer, GLintptr offset, GLsizeiptr size) {
        Hook<glad_glBindBufferRange>::real(target, index, buffer, offset, size);
        pipeline::Parameters given;
        glGetNamedBufferSubData(buffer, offset, sizeof given, &given);
        const layout::Work& work = given.work;
        if (batch == 0) batch = work.status;  // The first launch is of the batch's vertices.
        if (!first_pass || work.status == batch || work.most_work == 0) return;
        first_pass = false;
        GLint status = 0;
        glGetIntegerv(GL_DISPATCH_INDIRECT_BUFFER_BINDING, &status);
        const std::array<std::uint32_t, 2> stopped = {1, work.most_work + 1};
        glNamedBufferSubData(status, GLintptr{4} * (work.status + layout::kStatusUnfinished),
                             sizeof stopped, stopped.data());
      });
  job->run();
  EXPECT_FALSE(first_pass);
  EXPECT_TRUE(same_counts(job->capture(), render_reference(scene)));
}

}  // namespace
}  // namespace impasto::test
