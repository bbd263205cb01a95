// Times the compute backend beside the native one. docs/performance.md gives the method.
//
// Each workload runs as NAME/auto, NAME/tiled and NAME/atomic. Besides Google Benchmark's flags:
//   --stages  also reports the compute backend's time in each stage
//   --tiny    runs each once, on little work, to see that it still works
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "impasto/analysis.h"
#include "impasto/plan.h"
#include "impasto/renderer.h"
#include "workloads.h"

namespace impasto::bench {
namespace {

struct Settings {
  bool tiny = false, stages = false;
};

double time_ms(Job& job) {
  const auto start = std::chrono::steady_clock::now();
  job.run();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

Frame frame_of(const Workload& workload, bool tiny) {
  Scene scene = workload.make(tiny ? std::max(workload.count / 200, 10) : workload.count);
  if (tiny) {
    scene.width /= 4;
    scene.height /= 4;
  }
  Diagnostics ignored;
  return plan_frame(scene, ignored);
}

// Returns whether the two pictures pass `compare`.
bool measure(benchmark::State& state, Renderer& renderer, const Workload& workload, MergePath merge,
             Settings settings) {
  const Frame frame = frame_of(workload, settings.tiny);
  const auto native = renderer.load(frame, {.backend = Backend::Native});
  const auto compute =
      renderer.load(frame, {.merge = merge, .arithmetic = renderer.native_arithmetic()});
  native->run();
  compute->run();
  std::vector<double> native_ms;
  std::vector<double> compute_ms;
  while (state.KeepRunning()) {
    native_ms.push_back(time_ms(*native));
    state.SetIterationTime(compute_ms.emplace_back(time_ms(*compute)) / 1000);
  }
  const bool verified = compare(frame, compute->capture(), native->capture()).match;
  const double ratio = median(compute_ms) / median(native_ms);
  state.counters["compute_ms"] = median(compute_ms);
  state.counters["native_ms"] = median(native_ms);
  state.counters["R"] = ratio;
  state.counters["MiB"] = static_cast<double>(compute->working_bytes()) / (1 << 20);
  if (settings.stages) {
    for (const auto& [stage, ms] : compute->time_stages()) state.counters[stage + "_ms"] = ms;
  }
  if (merge == MergePath::Auto && !settings.tiny) {
    state.SetLabel(fmt::format("{} target {}", ratio <= workload.target ? "meets" : "MISSES",
                               workload.target));
  }
  if (!verified) state.SetLabel("UNVERIFIED: the pictures differ");
  return verified;
}

int run(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::set<std::string> flags(argv + 1, argv + argc);
  const Settings settings{flags.erase("--tiny") > 0, flags.erase("--stages") > 0};
  if (!flags.empty()) throw std::runtime_error("unknown argument " + *flags.begin());
  Renderer renderer;
  benchmark::AddCustomContext(
      "renderer",
      renderer.device().renderer + (renderer.device().software ? ", a software driver" : ""));
  bool verified = true;
  for (const auto& [name, path] : {std::pair{"auto", MergePath::Auto},
                                   {"tiled", MergePath::Tiled},
                                   {"atomic", MergePath::Atomic}}) {
    for (const Workload& workload : workloads()) {
      const auto body = [&, workload, merge = path](benchmark::State& state) {
        verified &= measure(state, renderer, workload, merge, settings);
      };
      benchmark::RegisterBenchmark(fmt::format("{}/{}", workload.name, name).c_str(), body)
          ->Iterations(settings.tiny ? 1 : 15)
          ->UseManualTime()
          ->Unit(benchmark::kMillisecond);
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  return verified ? 0 : 1;
}

}  // namespace
}  // namespace impasto::bench

int main(int argc, char** argv) {
  try {
    return impasto::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
