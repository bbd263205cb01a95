#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "budgets.h"
#include "impasto/trim.h"
#include "load.h"
#include "os_paths.h"
#include "studying.h"
#include "text.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return is_word(c) || std::string_view("/.-:=+,@").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + '\'';
}

// Adds what was left out at any other moment, since with those objects that moment might have been
// the worst.
void add_left_out(const std::vector<Moment>& moments, Accounting& accounting) {
  std::set<std::pair<std::string, std::string>> listed;
  for (const LeftOut& part : accounting.left_out) listed.emplace(part.object, part.cause);
  for (const Moment& moment : moments) {
    for (const LeftOut& part : moment.left_out) {
      if (listed.emplace(part.object, part.cause).second) accounting.left_out.push_back(part);
    }
  }
}

class Stager {
 public:
  Stager(const fs::path& input, const StudyOptions& options, AssetIndex& index)
      : input_(input), options_(options), index_(index) {}

  StagedInput run(const RendererSource& renderer) {
    const FileLog::Recording recording(staged_.files);
    std::vector<float> times = options_.frames.seconds;
    load(times.empty() ? options_.load.time : times[0]);
    staged_.budgets = budgets_for(staged_.scene.origin, options_);
    check_objects(staged_.budgets, staged_.scene);
    staged_.frame = plan();
    if (options_.frames.whole_effect) times = effect_times();
    if (times.empty()) return std::move(staged_);

    hold_camera(times);
    staged_.moments = sweep(
        renderer(), times, [&](float time) { return plan_at(time); }, options_.analysis.progress,
        counting_for(staged_.budgets),
        [&](const Frame& frame, const Capture& capture) {
          raise_to(renderer(), frame, capture, staged_.budgets);
        });
    staged_.frame = plan_at(worst_moment(staged_.moments).time);
    add_left_out(staged_.moments, staged_.frame.accounting);
    return std::move(staged_);
  }

 private:
  void load(std::optional<float> time) {
    LoadOptions options = options_.load;
    options.time = time;
    of_loading_.clear();
    staged_.scene = load_scene(input_, options, of_loading_, index_);
    staged_.planner = std::make_unique<FramePlanner>();
  }

  Frame plan() {
    staged_.findings = of_loading_;
    return staged_.planner->plan(staged_.scene, staged_.findings);
  }

  Frame plan_at(float time) {
    if (staged_.scene.posed) load(time);
    staged_.scene.time = time;
    staged_.scene.time_is_busiest = false;
    if (camera_) staged_.scene.camera = *camera_;
    return plan();
  }

  // Even steps over the effect's life, and the moment at which most particles are alive.
  std::vector<float> effect_times() const {
    constexpr int kSteps = 30;
    const Scene& scene = staged_.scene;
    float seconds = scene.effect_seconds;
    for (const Object& object : scene.objects)
      seconds = std::max(seconds, object.particles ? object.particles->lifetime : 0);
    if (!(seconds > 0)) return {};
    std::set<float> times{scene.time};
    for (int step = 0; step <= kSteps; ++step)
      times.insert(seconds * static_cast<float>(step) / kSteps);
    return {times.begin(), times.end()};
  }

  // An automatic camera would follow a growing effect, and so hide its growth. It is placed once,
  // for the moment at which the effect is largest.
  void hold_camera(std::span<const float> times) {
    Scene& scene = staged_.scene;
    if (!scene.camera.automatic ||
        std::ranges::count(scene.objects, nullptr, [](const Object& object) {
          return object.effect.get();
        }) == std::ssize(scene.objects))
      return;
    float largest = 0;
    for (const float time : times) {
      scene.time = time;
      const Overview overview = overview_of(scene);
      if (overview.bounds.radius <= largest) continue;
      largest = overview.bounds.radius;
      camera_ = overview.camera;
    }
  }

  const fs::path& input_;
  const StudyOptions& options_;
  AssetIndex& index_;
  StagedInput staged_;
  Diagnostics of_loading_;
  std::optional<Camera> camera_;
};

// Whether enough fragments are clear, or are clipped, that outlines might be worth advising.
bool has_margins(const Analysis& analysis) {
  constexpr std::uint64_t kOneIn = 20;
  if (!analysis.sort_errors) return false;
  const std::vector<std::uint64_t>& clear = analysis.sort_errors->clear_fragments;
  const std::uint64_t wasted =
      std::accumulate(clear.begin(), clear.end(), analysis.totals.counts[Counter::Discarded]);
  return wasted > 0 && wasted * kOneIn >= analysis.totals.counts[Counter::Shaded];
}

}  // namespace

std::string frames_argument(const FrameTimes& frames) {
  const std::vector<float>& times = frames.seconds;
  if (times.empty()) return frames.whole_effect ? "auto" : "";
  return fmt::format("{}:{}:{}", times.front(), times.back(), times.size());
}

std::string frame_arguments(const StudyOptions& options) {
  const LoadOptions& load = options.load;
  std::string text;
  const auto add = [&](const char* flag, const std::string& value) {
    text += fmt::format(" --{} {}", flag, shell_word(value));
  };
  if (load.size) add("size", fmt::format("{}x{}", load.size->x, load.size->y));
  if (load.time) add("time", fmt::format("{}", *load.time));
  if (load.samples) add("samples", std::to_string(*load.samples));
  if (load.shader) add("shader", *load.shader);
  if (load.camera) add("camera", *load.camera);
  for (const std::string& setting : load.settings) add("set", setting);
  for (const std::string& path : load.activate) add("activate", path);
  for (const std::string& path : load.deactivate) add("deactivate", path);
  if (const std::string frames = frames_argument(options.frames); !frames.empty())
    add("frames", frames);
  return text;
}

std::optional<fs::path> project_assets(const fs::path& path) {
  std::error_code ignored;
  fs::path root = asset_root(is_directory(path, ignored) ? path / "file" : path);
  if (!same_letters(utf8(root.filename()), "Assets")) return {};
  return root;
}

StagedInput stage(const fs::path& input, const StudyOptions& options,
                  const RendererSource& renderer) {
  AssetIndex index(options.load.progress);
  return Stager(input, options, index).run(renderer);
}

Study study(const fs::path& input, const StudyOptions& options, const RendererSource& renderer) {
  AssetIndex index(options.load.progress);
  return study(input, options, renderer, index);
}

Study study(const fs::path& input, const StudyOptions& options, const RendererSource& renderer,
            AssetIndex& index) {
  StagedInput staged = Stager(input, options, index).run(renderer);
  const Frame& frame = staged.frame;
  ReportOptions report = options.report;
  report.heatmap.linear = staged.scene.linear;
  if (report.title.empty()) report.title = utf8(input.filename());
  Capture mapped;
  if (options.object) {
    mapped = count_object(renderer(), frame, *options.object);
    report.mapped = &mapped;
    report.heatmap.subject = *options.object;
  }
  AnalysisOptions how = options.analysis;
  how.locate = true;
  if (how.redraw && uses_urp(staged.scene)) {
    if (auto other = plan_other_priming(staged.scene, *staged.planner))
      how.replanned.push_back(std::move(*other));
  }
  Analysis analysis = analyze(renderer(), frame, how);
  if (has_margins(analysis)) {
    const Trimming trimming = trim_scene(renderer(), staged.scene, *staged.planner,
                                         {.progress = how.progress}, &analysis.capture);
    const TrimSaving& saving = trimming.saving.value();
    analysis.trim = {saving.objects, saving.before - std::min(saving.before, saving.after),
                     saving.changed_pixels,
                     fmt::format("impasto trim {}{} -o trimmed", shell_word(utf8(input)),
                                 frame_arguments(options)),
                     trimming.fitted};
  }
  analysis.findings.insert(analysis.findings.begin(), staged.findings.begin(),
                           staged.findings.end());
  analysis.moments = std::move(staged.moments);
  analysis.budgets = std::move(staged.budgets);
  raise_to(renderer(), frame, analysis.capture, analysis.budgets);
  for (Limit& budget : analysis.budgets) {
    budget.incomplete = !frame.accounting.complete() && !options.allow_incomplete;
    if (budget.name == "findings") budget.value = static_cast<double>(analysis.findings.size());
  }
  std::vector<OutputFile> files = report_files(frame, analysis, report);
  return {std::move(staged.frame), std::move(analysis),     staged.findings.size(),
          std::move(files),        std::move(staged.files), staged.scene.linear};
}

}  // namespace impasto
