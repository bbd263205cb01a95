#include "impasto/timing.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "fail.h"
#include "stopwatch.h"

namespace impasto {
namespace {

std::unique_ptr<Job> warm_job(Renderer& renderer, const Frame& frame,
                              const RenderOptions& options) {
  std::unique_ptr<Job> job = renderer.load(frame, options);
  job->run();
  return job;
}

// The shapes that tuning tries, from the smallest work group that fills llvmpipe's vectors to four
// warps.
constexpr std::array<Shapes, 10> kCandidates = {{{4, 4, 2, 4, 2},
                                                 {4, 2, 4, 4, 2},
                                                 {2, 2, 4, 4, 2},
                                                 {4, 4, 4, 4, 4},
                                                 {2, 4, 8, 8, 4},
                                                 {4, 8, 4, 8, 4},
                                                 {2, 8, 8, 8, 8},
                                                 {2, 8, 16, 16, 8},
                                                 {2, 8, 4, 8, 4, 2},
                                                 {2, 8, 8, 8, 4, 2}}};

RenderOptions options_for(Renderer& renderer, const Way& way) {
  if (way.backend == Backend::Native)
    return {.backend = way.backend, .native_pixel_counts = way.counted};
  return {.merge = way.merge,
          .count = way.counted ? Counting::Basic : Counting::None,
          .arithmetic = renderer.native_arithmetic()};
}

bool same_counts(const Capture& a, const Capture& b) {
  return std::ranges::all_of(
      std::array{Counter::Rasterized, Counter::Shaded, Counter::Passed},
      [&](Counter counter) { return a.counts[counter] == b.counts[counter]; });
}

}  // namespace

std::vector<double> median_ms(Renderer& renderer, std::span<const std::unique_ptr<Job>> jobs,
                              const TimingOptions& options) {
  const auto frames = static_cast<std::size_t>(std::max(options.frames, 1));
  std::vector<std::vector<double>> times(jobs.size());
  std::vector<std::size_t> order(jobs.size());
  std::iota(order.begin(), order.end(), 0);
  std::mt19937 dice(1);
  for (std::size_t frame = 0; frame < frames; ++frame) {
    if (options.progress) options.progress("timing", frame, frames);
    // A job is slower just after a heavy one, so no job may always follow the same one.
    std::ranges::shuffle(order, dice);
    for (const std::size_t i : order) times[i].push_back(renderer.time_ms(*jobs[i]));
  }
  std::vector<double> medians;
  for (std::vector<double>& each : times) {
    std::ranges::sort(each);
    medians.push_back(each[frames / 2]);
  }
  return medians;
}

std::vector<Timing> time_frame(Renderer& renderer, const Frame& frame, std::span<const Way> ways,
                               const TimingOptions& options) {
  std::vector<Timing> timings(ways.size());
  std::vector<std::unique_ptr<Job>> jobs;
  std::vector<Capture> captures;
  for (std::size_t i = 0; i < ways.size(); ++i) {
    if (options.progress) options.progress("compiling", i, ways.size());
    const RenderOptions how = options_for(renderer, ways[i]);
    Stopwatch watch;
    jobs.push_back(warm_job(renderer, frame, how));
    timings[i].first_ms = watch.lap_ms();
  }
  const std::vector<double> medians = median_ms(renderer, jobs, options);
  for (std::size_t i = 0; i < ways.size(); ++i) {
    Stopwatch watch;
    captures.push_back(jobs[i]->capture());
    timings[i].read_back_ms = watch.lap_ms();
    timings[i].frame_ms = medians[i];
    timings[i].gpu_bytes = jobs[i]->working_bytes();
    if (ways[i].backend == Backend::Compute) timings[i].stages_ms = jobs[i]->time_stages();
  }
  const auto first_where = [&](const auto& holds) {
    return static_cast<std::size_t>(std::ranges::find_if(ways, holds) - ways.begin());
  };
  const std::size_t counted = first_where([](const Way& way) { return way.counted; });
  for (std::size_t i = 0; i < ways.size(); ++i) {
    const std::size_t other =
        first_where([&](const Way& way) { return way.backend != ways[i].backend; });
    const bool native = ways[i].backend == Backend::Native;
    timings[i].verified =
        other < ways.size() &&
        compare(frame, captures[native ? other : i], captures[native ? i : other]).match;
    timings[i].same_counts = ways[i].counted && same_counts(captures[i], captures[counted]);
  }
  return timings;
}

Load load_of(const Frame& frame, const Capture& counted) {
  Load load;
  for (const Draw* draw : frame.draws()) {
    const Mesh& mesh = *draw->mesh;
    const std::uint64_t instances = draw->instances;
    load.triangles += instances * mesh.triangle_count();
    if (mesh.topology == Topology::Lines) load.lines += instances * mesh.primitive_count();
    if (mesh.topology == Topology::Points) load.points += instances * mesh.primitive_count();
  }
  for (const DrawResult& draw : counted.draws) load.fragments += draw.counts[Counter::Rasterized];
  return load;
}

Benchmark benchmark_frame(Renderer& renderer, const Frame& frame, MergePath merge,
                          const TimingOptions& options) {
  const std::array<Way, 4> ways = {{{Backend::Compute, merge},
                                    {Backend::Native},
                                    {Backend::Compute, merge, true},
                                    {Backend::Native, merge, true}}};
  const std::vector<Timing> t = time_frame(renderer, frame, ways, options);
  const Capture counted = renderer.render(frame, options_for(renderer, ways[2]));
  return {renderer.device(),
          renderer.shapes(),
          load_of(frame, counted),
          t[0],
          t[1],
          t[2],
          t[3],
          {},
          run_warnings(frame, counted)};
}

std::vector<Trial> try_shapes(Renderer& renderer, const Frame& frame, MergePath merge,
                              const TimingOptions& options) {
  std::vector<Trial> trials = {{renderer.shapes()}};
  for (const Shapes& shapes : kCandidates) {
    if (shapes != trials[0].shapes) trials.push_back({shapes});
  }
  const auto job_with = [&](const Shapes& shapes) {
    return warm_job(renderer, frame, {.merge = merge, .shapes = shapes});
  };
  // Each candidate takes turns with the device's own shapes, and its time is scaled by their ratio,
  // so that a change in the machine's speed cancels out. Only two jobs hold memory at once.
  std::array<std::unique_ptr<Job>, 2> jobs = {job_with(trials[0].shapes)};
  const Capture expected = jobs[0]->capture();
  const TimingOptions quiet{.frames = options.frames};
  trials[0].frame_ms = median_ms(renderer, std::span(jobs).first(1), quiet)[0];
  for (std::size_t i = 1; i < trials.size(); ++i) {
    if (options.progress) options.progress("tuning", i, trials.size());
    jobs[1].reset();
    jobs[1] = job_with(trials[i].shapes);
    const Capture drawn = jobs[1]->capture();
    if (drawn.color != expected.color || drawn.depth != expected.depth ||
        drawn.stencil != expected.stencil)
      fail({}, "a work-group shape changed the picture on this driver", "device");
    const std::vector<double> medians = median_ms(renderer, jobs, quiet);
    trials[i].frame_ms = trials[0].frame_ms * medians[1] / medians[0];
  }
  std::ranges::stable_sort(trials, {}, &Trial::frame_ms);
  return trials;
}

}  // namespace impasto
