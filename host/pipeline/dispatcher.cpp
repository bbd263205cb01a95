#include "dispatcher.h"

#include "budget.h"

namespace impasto::pipeline {
namespace {

// Whatever a dispatch writes may next be read as storage, through an image view, as the size of an
// indirect dispatch, by a clear or a read-back, or as the source of a texture upload.
constexpr GLbitfield kAfterDispatch = GL_SHADER_STORAGE_BARRIER_BIT |
                                      GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                                      GL_BUFFER_UPDATE_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT;

GLuint link_kernel(gl::Context& context, std::string text) {
  const gl::StageSource source{GL_COMPUTE_SHADER, std::move(text)};
  return context.program({&source, 1});
}

}  // namespace

ParameterBuffer::ParameterBuffer(std::span<const Parameters> all)
    : stride_(std::max<std::size_t>(std::bit_ceil(sizeof(Parameters)),
                                    gl::integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT))),
      bytes_(all.size() * stride_) {
  std::vector<std::byte> bytes(bytes_);
  for (std::size_t i = 0; i < all.size(); ++i)
    std::memcpy(&bytes[i * stride_], &all[i], sizeof all[i]);
  buffer_ = gl::make_buffer(bytes);
}

void ParameterBuffer::bind(std::size_t index) const {
  glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer_.get(), static_cast<GLintptr>(index * stride_),
                    sizeof(Parameters));
}

// A software driver is never reset, so there the work is bounded only if the options ask for it.
Dispatcher::Dispatcher(gl::Context& context, const RenderOptions& options, const Tuning& tuning)
    : context_(context),
      settings_{.tuning = tuning,
                .rounding = options.arithmetic.rounding,
                .fused_fma = has_fused_fma(),
                .watchdog = !context.device().software || options.capacities.dispatch_steps != 0,
                .sample_positions = options.arithmetic.sample_positions,
                .truncates_halves = options.arithmetic.truncates_halves} {}

bool Dispatcher::has_fused_fma() {
  // (1 + 2^-12)² − (1 + 2^-11) is 2^-24, which rounding the product loses.
  const gl::Buffer values = gl::make_buffer(std::vector{0x1.001p0F, 0x1.001p0F, -0x1.002p0F});
  const Kernel& probe = kernel_named("probe");
  KernelResources resources;
  resources.set(Storage::Scratch, values);
  resources.bind_for(probe);
  glUseProgram(link_kernel(context_, kernel_source({&probe}, {})));
  glDispatchCompute(1, 1, 1);
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  return *gl::ReadBack(values, 0, sizeof(float)).as<float>() == 0x1p-24F;
}

const std::string& Dispatcher::source(const KernelKey& key) {
  std::string& known = sources_[key];
  if (known.empty()) known = kernel_source(key, settings_);
  return known;
}

GLuint Dispatcher::program(const KernelKey& key) {
  GLuint& known = programs_[key];
  if (known == 0) known = link_kernel(context_, source(key));
  return known;
}

void Dispatcher::dispatch(const Launch& launch, KernelResources& resources) {
  const Kernel& kernel = *launch.key.kernel;
  resources.bind_for(kernel);
  glUseProgram(program(launch.key));
  if (launch.size.queue) {
    glDispatchComputeIndirect(GLintptr{4} * *launch.size.queue);
  } else {
    glDispatchCompute(
        divide_up(launch.size.invocations, kernel.group_size(settings_.tuning.shapes)), 1, 1);
  }
  glMemoryBarrier(kAfterDispatch);
}

}  // namespace impasto::pipeline
