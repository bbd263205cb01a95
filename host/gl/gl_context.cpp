#include "gl_context.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <thread>

#include "fail.h"
#include "gl_parallel.h"
#include "stopwatch.h"

namespace impasto {
namespace gl {
namespace {

std::string text(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

// Whether textures of this format can have just so many samples. A driver may round a count up.
bool has_samples(GLenum format, int samples) {
  std::array<GLint, 16> counts{};
  glGetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, format, GL_SAMPLES, counts.size(),
                        counts.data());
  return std::ranges::count(counts, samples) > 0;
}

DeviceInfo describe_current(int index) {
  DeviceInfo info{index, text(GL_RENDERER), text(GL_VENDOR), text(GL_VERSION)};
  for (const char* name : {"llvmpipe", "softpipe", "SwiftShader", "Basic Render"}) {
    info.software |= info.renderer.find(name) != std::string::npos;
  }
  // Without coherence, triangles of one draw that overlap blend to undefined colours.
  info.advanced_blending = GLAD_GL_KHR_blend_equation_advanced_coherent != 0;
  info.subpixel_bits = integer(GL_SUBPIXEL_BITS);
  info.max_texture_size = integer(GL_MAX_TEXTURE_SIZE);
  info.max_texel_buffer_size = integer(GL_MAX_TEXTURE_BUFFER_SIZE);
  glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &info.max_storage_block_bytes);
  info.robust_access = (integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT) != 0;
  info.reset_notification = integer(GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET;
  for (const int samples : {2, 4, 8}) {
    if (std::ranges::all_of(std::array{GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA16F, GL_DEPTH24_STENCIL8},
                            [&](GLenum format) { return has_samples(format, samples); }))
      info.sample_counts.push_back(samples);
  }
  return info;
}

// Offers each usable device to `visit`, until it returns true. Returns how many there were.
template <typename Visit>
int visit_devices(bool debug, Visit visit) {
  int count = 0;
  for (const ContextFactory& open : headless_factories()) {
    if (auto platform = open(debug); platform && visit(platform, count++)) return count;
  }
  if (count > 0) return count;
  auto platform = window_factory()(debug);
  if (!platform) {
    fail_device("no device offers OpenGL 4.5",
                "install a GPU driver, or Mesa's software one (on Debian: libegl1 libegl-mesa0 "
                "libgl1-mesa-dri)");
  }
  visit(platform, 0);
  return 1;
}

void GLAD_API_PTR note_error(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                             GLsizei /*length*/, const GLchar* message, const void* user) {
  auto& first = *static_cast<std::string*>(const_cast<void*>(user));
  if (first.empty() && (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)) {
    first = message;
  }
}

}  // namespace

Context::Context(const RendererOptions& options) : borrowed_(options.gl_loader != nullptr) {
  if (borrowed_) {
    platform_ = borrow_context(options.gl_loader);
    if (!platform_) {
      fail_device("this thread has no current context with OpenGL 4.5",
                  "make one current, or leave gl_loader null");
    }
    device_ = describe_current(0);
    return;
  }
  const int count =
      visit_devices(options.debug, [&](std::unique_ptr<PlatformContext>& platform, int index) {
        if (index == options.device) platform_ = std::move(platform);
        return platform_ != nullptr;
      });
  if (!platform_) {
    fail({}, fmt::format("there is no device {}; the last is {}", options.device, count - 1),
         "device", "'impasto info' lists them");
  }
  device_ = describe_current(options.device);
  // Each thread has a context and a compiler in memory. GPUs' drivers keep to their own threads.
  constexpr unsigned kMostThreads = 8;
  if (device_.software) {
    compile_threads_ =
        options.compile_threads > 0
            ? options.compile_threads
            : static_cast<int>(std::min(std::thread::hardware_concurrency(), kMostThreads));
  }
  if (options.debug) {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(note_error, &debug_error_);
  }
}

Context::~Context() { make_current(); }

std::shared_ptr<BorrowedState> Context::enter() {
  if (!platform_->make_current()) {
    fail_device("another kind of OpenGL context is current on this thread",
                "release it first, or lend it through RendererOptions::gl_loader");
  }
  std::shared_ptr<BorrowedState> state = callers_state_.lock();
  if (borrowed_ && !state) callers_state_ = state = std::make_shared<BorrowedState>();
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  return state;
}

GLuint Context::program(std::span<const StageSource> stages) {
  std::string key;
  for (const StageSource& source : stages) key += source.text;
  auto found = programs_.find(key);
  if (found == programs_.end())
    found = programs_.emplace(std::move(key), link_program(stages)).first;
  return found->second.get();
}

// llvmpipe makes machine code at a kernel's first dispatch, for the textures that are bound then.
// So each is dispatched with no work groups. A helper's code reaches this context by the driver's
// cache.
void Context::compile_together(const KernelUses& kernels) {
  std::vector<const KernelUses::value_type*> missing;
  for (const auto& kernel : kernels) {
    if (!programs_.contains(kernel.first)) missing.push_back(&kernel);
  }
  if (missing.size() < 2) return;
  std::ranges::stable_sort(missing, std::greater(),
                           [](const auto* kernel) { return kernel->first.size(); });
  const Buffer no_groups = make_buffer(std::vector<GLuint>(3));
  std::vector<Program> linked(missing.size());
  run_in_parallel(*platform_, compile_threads_, missing.size(), [&](std::size_t i) {
    const StageSource source{GL_COMPUTE_SHADER, missing[i]->first};
    try {
      linked[i] = link_program({&source, 1});
    } catch (const std::runtime_error&) {
      return;
    }
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glUseProgram(linked[i].get());
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, no_groups.get());
    missing[i]->second();
    glDispatchComputeIndirect(0);
  });
  for (std::size_t i = 0; i < missing.size(); ++i) {
    if (linked[i].get() != 0) programs_.emplace(missing[i]->first, std::move(linked[i]));
  }
}

double Context::time_ms(const std::function<void()>& work) const {
  glFinish();
  if (device_.software) {
    Stopwatch watch;
    work();
    glFinish();
    return watch.lap_ms();
  }
  const std::array queries{make_query(GL_TIMESTAMP), make_query(GL_TIMESTAMP)};
  glQueryCounter(queries[0].get(), GL_TIMESTAMP);
  work();
  glQueryCounter(queries[1].get(), GL_TIMESTAMP);
  std::array<GLuint64, 2> nanoseconds{};
  for (std::size_t i = 0; i < 2; ++i)
    glGetQueryObjectui64v(queries.at(i).get(), GL_QUERY_RESULT, &nanoseconds.at(i));
  check_reset();
  return static_cast<double>(nanoseconds[1] - nanoseconds[0]) / 1e6;
}

void Context::check_errors() {
  check_reset();
  if (!debug_error_.empty()) throw std::logic_error("OpenGL: " + std::exchange(debug_error_, {}));
}

}  // namespace gl

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices;
  gl::visit_devices(false, [&](std::unique_ptr<gl::PlatformContext>& /*platform*/, int index) {
    devices.push_back(gl::describe_current(index));
    return false;
  });
  return devices;
}

}  // namespace impasto
