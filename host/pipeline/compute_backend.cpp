// The compute backend's `Job`. It executes a frame's schedule, and tries again with the work split
// finer until nothing overflows.
#include "compute_backend.h"

#include "executor.h"
#include "fail.h"
#include "stopwatch.h"

namespace impasto::pipeline {
namespace {

// The name under which `time_stages` adds up a command.
std::string_view stage_name(const Command& command) {
  if (const auto* launch = std::get_if<Launch>(&command)) return launch->key.kernel->name;
  if (std::holds_alternative<CopyPlane>(command)) return "copy";
  const bool clears =
      std::holds_alternative<Clear>(command) || std::holds_alternative<ZeroScratch>(command);
  return clears ? "clear" : "reorder";
}

class ComputeJob final : public Job {
 public:
  ComputeJob(gl::Context& context, const Frame& frame, const RenderOptions& options,
             const Tuning& tuning, std::string fallback)
      : context_(context),
        fallback_(std::move(fallback)),
        scheduled_(frame, options, tuning),
        executor_(context, scheduled_, options) {
    measure_patches();
    executor_.compile_kernels();
  }
  ~ComputeJob() override { context_.make_current(); }

  void run() override {
    const auto entered = context_.enter();
    measure_patches();
    executor_.run();
    // The splits are kept, so only a job's first run can need more than one try. Patches can still
    // change size here, if a hull stage samples what earlier draws left.
    while (scheduled_.split_what_overflowed(executor_.status()) ||
           scheduled_.adopt_patch_sizes(executor_.status())) {
      executor_.load_schedule();
      executor_.run();
    }
  }

  std::map<std::string, double> time_stages() override {
    const auto entered = context_.enter();
    run();
    std::map<std::string, double> stages;
    Stopwatch watch;
    executor_.run([&](const Command& command) {
      glFinish();
      stages[std::string(stage_name(command))] += watch.lap_ms();
    });
    return stages;
  }

  std::vector<double> time_draws() override {
    fail({}, "the compute backend merges many draws in one dispatch, and cannot time them apart",
         "usage");
  }

  Capture capture() override {
    const auto entered = context_.enter();
    Capture capture = executor_.capture();
    capture.renderer = context_.device().renderer;
    capture.fallback = fallback_;
    context_.check_errors();
    return capture;
  }

  std::uint64_t working_bytes() const override { return executor_.working_bytes(); }

 private:
  // Only the hull stage can tell how much room patches need, so it runs ahead of the frame.
  void measure_patches() {
    if (scheduled_.plan().patches == 0) return;
    executor_.measure_patches();
    if (scheduled_.adopt_patch_sizes(executor_.status())) executor_.load_schedule();
  }

  gl::Context& context_;
  const std::string fallback_;
  ScheduledFrame scheduled_;
  Executor executor_;
};

}  // namespace

std::unique_ptr<Job> load_compute(gl::Context& context, const Frame& frame,
                                  const RenderOptions& options, const Tuning& tuning,
                                  std::string fallback) {
  return std::make_unique<ComputeJob>(context, frame, options, tuning, std::move(fallback));
}

}  // namespace impasto::pipeline
