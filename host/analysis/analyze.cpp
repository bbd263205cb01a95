// The whole analysis of a frame, and of a range of frames.
#include <algorithm>

#include "impasto/explain.h"

namespace impasto {
namespace {

// Each draw's median milliseconds in the native backend, after one run to warm up.
std::vector<double> time_native_draws(Renderer& renderer, const Frame& frame) {
  constexpr std::size_t kRuns = 5;
  const std::unique_ptr<Job> job =
      renderer.load(with_native_samples(frame, renderer.device()), {.backend = Backend::Native});
  job->run();
  std::array<std::vector<double>, kRuns> runs;
  for (std::vector<double>& run : runs) run = job->time_draws();
  std::vector<double> medians;
  for (std::size_t draw = 0; draw < runs[0].size(); ++draw) {
    std::array<double, kRuns> times{};
    std::ranges::transform(runs, times.begin(),
                           [&](const std::vector<double>& run) { return run[draw]; });
    std::ranges::sort(times);
    medians.push_back(times[kRuns / 2]);
  }
  return medians;
}

}  // namespace

Analysis analyze(Renderer& renderer, const Frame& frame, const AnalysisOptions& options) {
  const std::size_t steps =
      1 + (options.redraw ? 3 + kChangeNames.size() + options.replanned.size() : 0) +
      (options.time_native ? 1 : 0) + (options.locate ? 1 : 0);
  std::size_t done = 0;
  const auto begin = [&](std::string_view what) {
    if (options.progress) options.progress(what, done++, steps);
  };
  begin("counting");
  Analysis analysis{renderer.render(frame, {.merge = options.merge, .count = Counting::All})};
  const Capture& capture = analysis.capture;
  analysis.totals = totals_of(frame, capture);
  for (const Diagnostics& part :
       {run_warnings(frame, capture), lint(frame), idle_draws(frame, capture)})
    analysis.findings.insert(analysis.findings.end(), part.begin(), part.end());
  if (options.redraw) {
    begin("sorting each pixel");
    analysis.sort_errors = find_sort_errors(renderer, frame, capture);
    for (std::size_t i = 0; i < kChangeNames.size(); ++i) {
      begin(kChangeNames.at(i));
      analysis.what_ifs.push_back(try_change(renderer, frame, capture, static_cast<Change>(i)));
    }
    for (const ReplannedFrame& replanned : options.replanned) {
      begin(name_of(replanned.change));
      analysis.what_ifs.push_back(try_change(renderer, capture, replanned));
    }
    begin("other ways to draw cut-outs");
    for (const ReplannedFrame& other : cutout_alternatives(frame, capture))
      analysis.what_ifs.push_back(try_change(renderer, capture, other));
    begin("looking for hidden layers");
    analysis.remedies = find_remedies(renderer, frame, capture);
    for (const Remedy& remedy : analysis.remedies) {
      // It says more than that the draw is idle.
      std::erase_if(analysis.findings, [&](const Diagnostic& finding) {
        return finding.rule == "draw-changes-no-pixel" && finding.where == remedy.finding.where;
      });
    }
    for (const Remedy& remedy : analysis.remedies) analysis.findings.push_back(remedy.finding);
  }
  // A device that failed a test may lack the tiled path, which this needs.
  if (options.locate && capture.fallback.empty()) {
    begin("finding where each draw is");
    analysis.places = locate_draws(renderer, frame, capture);
  }
  if (options.time_native) {
    begin("timing native draws");
    analysis.native_ms = time_native_draws(renderer, frame);
  }
  return analysis;
}

std::vector<Moment> sweep(Renderer& renderer, std::span<const float> times,
                          const std::function<Frame(float)>& frame_at, const Progress& progress,
                          Counting count,
                          const std::function<void(const Frame&, const Capture&)>& on_drawn) {
  std::vector<Moment> moments;
  for (const float time : times) {
    if (progress) progress("frames", moments.size(), times.size());
    const Frame frame = frame_at(time);
    const Capture capture = renderer.render(frame, {.count = count});
    moments.push_back({time, totals_of(frame, capture), frame.accounting.left_out});
    if (on_drawn) on_drawn(frame, capture);
  }
  return moments;
}

const Moment& worst_moment(std::span<const Moment> moments) {
  return *std::ranges::max_element(
      moments, {}, [](const Moment& m) { return m.totals.counts[Counter::Shaded]; });
}

}  // namespace impasto
