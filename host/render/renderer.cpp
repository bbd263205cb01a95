// The public `Renderer`. It validates a frame, has the device self-tested if need be, and hands the
// frame to a backend.
#include "impasto/renderer.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "budget.h"
#include "cache.h"
#include "compute_backend.h"
#include "device_records.h"
#include "draw_rules.h"
#include "driver_probes.h"
#include "fail.h"
#include "native_backend.h"
#include "os_paths.h"

namespace impasto {
namespace {

void validate(const Frame& frame, const RenderOptions& options) {
  const auto require = [](bool holds, const std::string& otherwise) {
    if (!holds) fail({}, otherwise, "usage");
  };
  const bool sorts = !options.sort_groups.empty();
  const bool counts = options.count != Counting::None;
  const bool watches = options.watched_pixel.has_value();
  for (const std::size_t size : {options.mapped_draws.size(), options.sort_groups.size()})
    require(size == 0 || size == frame.draws().size(),
            "an option that is given by draw must name every draw");
  require(!watches || (!sorts && !counts), "a job that watches a pixel can neither count nor sort");
  require(options.backend == Backend::Compute || (!sorts && !watches),
          "only the compute backend can sort or watch a pixel");
  require(
      options.coverage_blocks == 0 || (options.backend == Backend::Compute && !sorts && !counts &&
                                       !watches && frame.output_target().samples == 1),
      "coverage needs the compute backend, an output of one sample, and no other request");
  require(options.backend == Backend::Native || !options.native_pixel_counts,
          "native_pixel_counts is for the native backend");
  require(options.mapped_draws.empty() || options.count == Counting::All,
          "mapping some of the draws needs all the counters");
  require(!sorts || frame.output_target().samples == 1, "sorting needs an output of one sample");
  for (const auto& [samples, positions] : options.arithmetic.sample_positions) {
    require(std::ssize(positions) == samples &&
                std::ranges::all_of(positions,
                                    [](glm::ivec2 place) {
                                      return std::min(place.x, place.y) >= 0 &&
                                             std::max(place.x, place.y) < 16;
                                    }),
            "each sample needs a position, from 0 to 15 along each axis");
  }
  const glm::ivec2 pixel = options.watched_pixel.value_or(glm::ivec2(0));
  const Target& target = frame.output_target();
  require(pixel.x >= 0 && pixel.y >= 0 && pixel.x < target.width && pixel.y < target.height,
          fmt::format("pixel ({}, {}) is outside the picture, which runs from (0, 0) to ({}, {})",
                      pixel.x, pixel.y, target.width - 1, target.height - 1));
}

// Whether a frame that is drawn once is likely to take longer to compile than to draw. A program
// costs a software driver about as much as some frames of this size.
bool is_mostly_compiling(const Frame& frame) {
  constexpr std::uint64_t kPixelsForEachProgram = 1'000'000, kPixelsLikeATriangle = 5;
  const Target& output = frame.output_target();
  std::uint64_t pixels = std::uint64_t{1} * output.width * output.height;
  std::set<const Program*> programs;
  for (const Draw* draw : frame.draws()) {
    programs.insert(draw->program.get());
    pixels += kPixelsLikeATriangle * draw->mesh->primitive_count() * draw->instances;
  }
  return pixels <= kPixelsForEachProgram * programs.size();
}

Capture run_once(Job& job) {
  job.run();
  return job.capture();
}

}  // namespace

struct Renderer::Impl {
  explicit Impl(const RendererOptions& given) : options(given), context(given) {}

  Capture draw_untested(const Frame& frame, const RenderOptions& how) {
    const auto entered = context.enter();
    return run_once(
        *pipeline::load_compute(context, frame, how, {*how.shapes, context.device().software}));
  }

  // Runs the self-test on the first shapes, and keeps its verdict. The others are to fall back on.
  std::vector<DeviceCheck> examine(selftest::Form form, std::span<const Shapes> candidates,
                                   std::optional<selftest::Verdict>& kept) {
    std::vector<DeviceCheck> checks;
    const auto keep = [&](const selftest::Verdict& found) {
      kept = found;
      selftest::save_verdict(context.device(), candidates[0], found);
    };
    selftest::examine(
        {std::bind_front(&Impl::draw_untested, this), candidates, options.progress, keep}, form,
        checks);
    return checks;
  }

  std::vector<DeviceCheck> examine(selftest::Form form) {
    std::vector candidates{shapes};
    for (const bool software : {context.device().software, !context.device().software}) {
      if (pipeline::default_shapes(software) != shapes)
        candidates.push_back(pipeline::default_shapes(software));
    }
    return examine(form, candidates, verdict);
  }

  // The verdict in the disk cache. With the self-test turned off, the device is trusted.
  std::optional<selftest::Verdict> known_verdict(const Shapes& on) const {
    return options.self_test ? selftest::load_verdict(context.device(), on) : selftest::Verdict{on};
  }

  // Runs the short self-test if there is no verdict.
  const selftest::Verdict& find_verdict() {
    if (!verdict) verdict = known_verdict(shapes);
    if (!verdict) examine(selftest::Form::Short);
    return *verdict;
  }

  // The quick shapes are for a software driver that has failed no test, and has none saved.
  bool may_be_quick() {
    if (!context.device().software || saved_shapes) return false;
    if (!verdict && !quick_verdict) verdict = known_verdict(shapes);
    if (verdict && !verdict->failure.empty()) return false;
    const Shapes quick = pipeline::quick_shapes();
    if (!quick_verdict) quick_verdict = known_verdict(quick);
    if (!quick_verdict) examine(selftest::Form::Short, {&quick, 1}, quick_verdict);
    return quick_verdict->failure.empty();
  }

  // A frame that is drawn once gets no kernels for its own state, and footprints only for small
  // textures. The others would take longer to make than they save.
  pipeline::Tuning tuning_for(const Frame& frame, const Shapes& on, bool runs_once) {
    constexpr std::uint32_t kRowsForOnce = 3U << 18, kRowsForMany = 3U << 21;  // 12 and 96 MiB.
    pipeline::Tuning tuning(on, context.device().software);
    tuning.specializes = !runs_once && !tuning.quick;
    const auto samples = [](const Draw* draw) { return !draw->program->textures.empty(); };
    if (!tuning.software || tuning.quick || std::ranges::none_of(frame.draws(), samples))
      return tuning;
    if (!filters_alike) filters_alike = probe_filtering(context);
    if (*filters_alike) tuning.footprint_rows = runs_once ? kRowsForOnce : kRowsForMany;
    return tuning;
  }

  std::unique_ptr<Job> load(const Frame& frame, const RenderOptions& how, bool runs_once) {
    validate(frame);
    validate(frame, how);
    const auto entered = context.enter();
    if (how.backend == Backend::Native) return load_native(context, frame, how);
    const bool quick = runs_once && !how.shapes && is_mostly_compiling(frame) && may_be_quick();
    const selftest::Verdict& found = quick ? *quick_verdict : find_verdict();
    const RenderOptions trusted = found.apply_to(how);
    return pipeline::load_compute(context, frame, trusted,
                                  tuning_for(frame, *trusted.shapes, runs_once),
                                  found.consequence());
  }

  const RendererOptions options;
  gl::Context context;
  std::optional<Shapes> saved_shapes = selftest::load_shapes(context.device());
  Shapes shapes = saved_shapes.value_or(pipeline::default_shapes(context.device().software));
  std::optional<selftest::Verdict> verdict;  ///< On those shapes.
  std::optional<selftest::Verdict> quick_verdict;
  std::optional<Arithmetic> native_arithmetic;
  std::optional<bool> filters_alike;
};

Renderer::Renderer(const RendererOptions& options) : impl_(std::make_unique<Impl>(options)) {}
Renderer::~Renderer() = default;

const DeviceInfo& Renderer::device() const { return impl_->context.device(); }

std::unique_ptr<Job> Renderer::load(const Frame& frame, const RenderOptions& options) {
  return impl_->load(frame, options, false);
}

SelfTest Renderer::self_test() {
  std::vector<DeviceCheck> checks = impl_->examine(selftest::Form::Full);
  return {device(), std::move(checks), impl_->verdict->consequence()};
}

double Renderer::time_ms(Job& job) {
  const auto entered = impl_->context.enter();
  return impl_->context.time_ms([&] { job.run(); });
}

Shapes Renderer::shapes() const { return impl_->verdict ? impl_->verdict->shapes : impl_->shapes; }

void Renderer::save_shapes(const Shapes& shapes) {
  pipeline::validate(shapes);
  if (!selftest::save_shapes(device(), shapes)) {
    fail({utf8(cache_folder())}, "cannot save the shapes in the cache", "file",
         "set IMPASTO_CACHE to a folder that can be written");
  }
  if (shapes != impl_->shapes) impl_->verdict.reset();
  impl_->saved_shapes = impl_->shapes = shapes;
}

Capture Renderer::render(const Frame& frame, const RenderOptions& options) {
  return run_once(*impl_->load(frame, options, true));
}

Arithmetic Renderer::native_arithmetic() {
  std::optional<Arithmetic>& known = impl_->native_arithmetic;
  if (!known) {
    const auto entered = impl_->context.enter();
    known = probe_arithmetic(impl_->context);
  }
  return *known;
}

}  // namespace impasto
