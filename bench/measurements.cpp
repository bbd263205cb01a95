#include "measurements.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "impasto/timing.h"
#include "stopwatch.h"

namespace impasto::bench {
namespace {

constexpr double kMiB = 1 << 20;
constexpr std::string_view kCounted = "_counted";

Way way_named(const std::string& name) {
  return {name.starts_with("native") ? Backend::Native : Backend::Compute,
          name.starts_with("tiled")    ? MergePath::Tiled
          : name.starts_with("atomic") ? MergePath::Atomic
                                       : MergePath::Auto,
          name.ends_with(kCounted)};
}

std::array<double, 2> medians_in_turn(int rounds,
                                      const std::array<std::function<void()>, 2>& works) {
  std::array<std::vector<double>, 2> times;
  for (const auto& work : works) work();  // Warms the caches.
  for (int i = 0; i < 2 * rounds; ++i) {
    Stopwatch watch;
    works.at(i % 2)();
    times.at(i % 2).push_back(watch.lap_ms());
  }
  for (std::vector<double>& each : times) std::ranges::sort(each);
  return {times[0][rounds / 2], times[1][rounds / 2]};
}

void run_quietly(std::vector<std::string> words) {
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0 || waitpid(child, &status, 0) != child || status != 0)
    throw std::runtime_error(words[0] + " failed");
}

}  // namespace

std::vector<std::string> way_names() {
  return {"native",         "auto",         "tiled",         "atomic",
          "native_counted", "auto_counted", "tiled_counted", "atomic_counted"};
}

int Bench::items(const Workload& workload) const {
  return tiny ? std::max(workload.count / 200, std::min(workload.count, 10)) : workload.count;
}

Rows Bench::ways(const Workload& workload, int count, const std::vector<std::string>& names) {
  std::set<std::string> needed(names.begin(), names.end());
  needed.insert({"auto", "native"});
  for (const std::string& name : names) needed.insert(name.substr(0, name.find(kCounted)));
  std::vector<Way> listed(needed.size());
  std::ranges::transform(needed, listed.begin(), way_named);

  const Frame frame = workload.frame(count, tiny);
  const Load load = load_of(frame, renderer.render(frame, {.count = Counting::Basic}));
  const std::vector<Timing> timings = time_frame(renderer, frame, listed, {frames()});
  const auto ms_of = [&](const std::string& name) {
    return timings.at(std::distance(needed.begin(), needed.find(name))).frame_ms;
  };

  Rows rows;
  auto timing = timings.begin();
  for (const std::string& name : needed) {
    const Timing& t = *timing++;
    Row& row = rows[name] = {t.frame_ms, t.verified};
    row.figures = {{"fragments_per_s", static_cast<double>(load.fragments) * 1000 / t.frame_ms},
                   {"triangles_per_s", static_cast<double>(load.triangles) * 1000 / t.frame_ms},
                   {"first_frame_ms", t.first_ms},
                   {"read_back_ms", t.read_back_ms},
                   {"working_MiB", static_cast<double>(t.gpu_bytes) / kMiB}};
    for (const auto& [stage, ms] : t.stages_ms) row.figures["stage_" + stage + "_ms"] = ms;
    const bool counts = name.ends_with(kCounted);
    if (counts) row.figures["over_plain"] = row.ms / ms_of(name.substr(0, name.find(kCounted)));
    if (const char* native = counts ? "native_counted" : "native"; needed.contains(native))
      row.figures["R"] = row.ms / ms_of(native);
  }
  if (workload.target == 0) return rows;
  rows["auto"].limits["R"] = workload.target;
  if (needed.contains("tiled") && needed.contains("atomic")) {
    rows["auto"].figures["over_best"] = ms_of("auto") / std::min(ms_of("tiled"), ms_of("atomic"));
    rows["auto"].limits["over_best"] = 1.1;
  }
  if (needed.contains("auto_counted")) {
    if (workload.shades_all) rows["auto_counted"].limits["over_plain"] = 1.35;
    if (needed.contains("native_counted")) rows["auto_counted"].limits["R"] = 0.7;
  }
  return rows;
}

Row Bench::tenfold(const Workload& workload) {
  const Frame large = workload.frame(items(workload) * 10, tiny);
  const RenderOptions options{.arithmetic = renderer.native_arithmetic()};
  const std::array jobs = {renderer.load(workload.frame(items(workload), tiny), options),
                           renderer.load(large, options)};
  for (const auto& job : jobs) job->run();
  const std::vector<double> ms = median_ms(renderer, jobs, {tiny ? 1 : 5});
  const Capture native = renderer.render(large, {.backend = Backend::Native});
  return {ms[1],
          compare(large, jobs[1]->capture(), native).match,
          {{"growth", ms[1] / ms[0]},
           {"working_MiB", static_cast<double>(jobs[1]->working_bytes()) / kMiB}},
          {{"growth", 12}, {"working_MiB", 512}}};
}

Row Bench::analysis(const Workload& workload) {
  const Frame frame = workload.frame(1, tiny);
  const auto [plain, full] = medians_in_turn(
      frames(), {[&] { renderer.render(frame); }, [&] { analyze(renderer, frame); }});
  return {
      full, true, {{"plain_frames", full / plain}, {"plain_ms", plain}}, {{"plain_frames", 10}}};
}

Row Bench::command(const std::filesystem::path& program, const std::filesystem::path& scene) const {
  const auto folder =
      std::filesystem::temp_directory_path() / ("impasto-bench-" + std::to_string(getpid()));
  const auto render_with = [&](const char* backend) {
    return [&, backend] {
      run_quietly({program, "render", scene, "--backend", backend, "--size",
                   tiny ? "320x180" : "1280x720", "-o", folder});
    };
  };
  const auto [compute, native] =
      medians_in_turn(frames(), {render_with("compute"), render_with("native")});
  remove_all(folder);
  return {compute, true, {{"R", compute / native}, {"native_ms", native}}, {{"R", 2}}};
}

}  // namespace impasto::bench
