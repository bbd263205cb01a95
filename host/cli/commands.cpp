#include "commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "impasto/plan.h"
#include "os_paths.h"
#include "results.h"
#include "terminal.h"

namespace impasto::cli {
namespace {

// What the commands that draw have in common: the planned input, and a renderer. `frame` is
// declared before `renderer`, so that bad input is reported even on a machine with no device.
struct Work {
  explicit Work(const Arguments& given)
      : arguments(given),
        frame(load_and_plan()),
        renderer(showing_progress(given.renderer, self_test_bar)) {}

  Frame load_and_plan() {
    LoadOptions options = arguments.load;
    ProgressBar bar;
    options.progress = bar.listener();
    const FileLog::Recording recording(inputs);
    const Scene scene = load_scene(utf8_path(arguments.input), options, findings);
    linear = scene.linear;
    return plan_frame(scene, findings);
  }

  // The driver may lack the frame's number of samples. One that was asked for by name is not
  // replaced, and the native backend then refuses it.
  void suit_native() {
    if (arguments.load.samples.value_or(1) > 1 &&
        std::ranges::count(renderer.device().sample_counts, *arguments.load.samples) == 0)
      return;
    const std::vector<Target> wanted = frame.targets;
    frame = with_native_samples(std::move(frame), renderer.device());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (wanted[i].samples == frame.targets[i].samples) continue;
      findings.push_back(
          {Severity::Warning,
           {arguments.input},
           fmt::format("this driver has no {}x MSAA, so '{}' is drawn with {} samples",
                       wanted[i].samples, wanted[i].name, frame.targets[i].samples),
           "native-samples"});
    }
  }

  Capture draw(const RenderOptions& options) {
    Capture capture = renderer.render(frame, options);
    // Only a count can tell a picture with nothing in it from one that is meant to be flat.
    const bool recount =
        options.count == Counting::None && !arguments.until_draw && capture.is_flat();
    const Diagnostics warnings =
        recount ? run_warnings(frame, renderer.render(frame, {.count = Counting::Basic}))
                : run_warnings(frame, capture);
    for (const Diagnostic& warning : warnings) {  // `compare` draws twice.
      if (std::ranges::count(findings, warning) == 0) findings.push_back(warning);
    }
    return capture;
  }

  const Arguments& arguments;
  Diagnostics findings;
  FileLog inputs;
  bool linear = false;
  Frame frame;
  ProgressBar self_test_bar;
  Renderer renderer;
};

}  // namespace

Status render(const Arguments& arguments) {
  Work work(arguments);
  if (arguments.render.backend == Backend::Native) work.suit_native();
  std::string summary = incomplete_summary(work.frame);
  if (arguments.until_draw) {
    work.frame = until_draw(work.frame, *arguments.until_draw);
    const std::uint32_t target = work.frame.draws().back()->target;
    if (target != work.frame.output)
      summary += fmt::format("Draw {} goes to the {}; the camera has only been cleared.\n",
                             *arguments.until_draw, work.frame.targets[target].name);
  }
  const Capture capture = work.draw(arguments.render);
  finish(arguments, {{{"color.png", encode_png(color_picture(capture, work.linear))}},
                     work.inputs,
                     work.findings,
                     arguments.json ? render_json(work.frame, capture, work.findings) : "",
                     summary,
                     &capture});
  return kDone;
}

Status pixel(const Arguments& arguments) {
  Work work(arguments);
  constexpr std::size_t kUsualFragments = 8;
  const std::string object = arguments.object.value_or("");
  if (arguments.object) check_drawn(work.frame, object);
  const Capture capture = trace_pixel(work.renderer, work.frame, arguments.pixel);
  print(work.findings);
  print(run_warnings(work.frame, capture));
  const std::size_t most = arguments.all_fragments || arguments.object ? SIZE_MAX : kUsualFragments;
  fmt::print("{}", arguments.json
                       ? history_json(work.frame, capture, arguments.pixel, object)
                       : history_summary(work.frame, capture, arguments.pixel, object, most));
  return kDone;
}

Status diff(const Arguments& arguments) {
  std::optional<GrowthLimit> limit;
  if (arguments.tolerance) limit = {*arguments.tolerance, arguments.allow_incomplete};
  const ReportDiff changes = diff_reports(
      utf8_path(arguments.files.at(0)), utf8_path(arguments.files.at(1)), arguments.counter, limit);
  print(changes.warnings);
  fmt::print("{}", (arguments.json ? diff_json : diff_summary)(changes));
  return verdict(changes.failures.value_or(Diagnostics{}));
}

Status compare(const Arguments& arguments) {
  Work work(arguments);
  work.suit_native();
  const Capture native = work.draw({.backend = Backend::Native, .count = Counting::Basic});
  RenderOptions options{.merge = arguments.render.merge,
                        .count = Counting::Basic,
                        .arithmetic = work.renderer.native_arithmetic()};
  Capture compute = work.draw(options);
  // On the atomic path, counting sends every draw through the per-pixel lists. So take the picture
  // from an uncounted run, as `render` draws it, and keep only the counts.
  if (options.merge == MergePath::Atomic) {
    options.count = Counting::None;
    std::vector<DrawResult> counted = std::move(compute.draws);
    compute = work.renderer.render(work.frame, options);
    compute.draws = std::move(counted);
  }
  const Comparison comparison = impasto::compare(work.frame, compute, native, arguments.exact);
  finish(
      arguments,
      {{{"compare.png", encode_png(comparison_picture(compute, native, comparison, work.linear))}},
       work.inputs,
       work.findings,
       comparison_json(comparison, native),
       comparison_summary(comparison, native),
       &compute});
  return comparison.match ? kDone : kVerdictFailed;
}

Status bench(const Arguments& arguments) {
  Work work(arguments);
  work.suit_native();
  std::optional<ProgressBar> bar(std::in_place);
  const TimingOptions options{arguments.timed_frames, bar->listener()};
  std::vector<Trial> trials;
  if (arguments.tune) {
    trials = try_shapes(work.renderer, work.frame, arguments.render.merge, options);
    work.renderer.save_shapes(trials[0].shapes);
  }
  Benchmark found = benchmark_frame(work.renderer, work.frame, arguments.render.merge, options);
  found.trials = std::move(trials);
  bar.reset();
  print(work.findings);
  print(found.findings);
  fmt::print("{}", (arguments.json ? benchmark_json : benchmark_summary)(work.frame, found));
  return kDone;
}

Status check(const Arguments& arguments) {
  std::vector<std::filesystem::path> files;
  std::ranges::transform(arguments.files, std::back_inserter(files),
                         [](const std::string& file) { return utf8_path(file); });
  Status status = kDone;
  const std::vector<FileCheck> checks =
      check_files(files, arguments.load, [&](const FileCheck& check) {
        print(check.errors);
        print(check.findings);
        if (!check.ok()) status = std::max(status, check.is_readable ? kVerdictFailed : kBadInput);
        if (!arguments.json) fmt::print("{}: {}\n", check.file, check.ok() ? "ok" : "failed");
        std::fflush(stdout);  // Or the line would part from its messages, in a log of both.
      });
  const auto is_folder = [](const std::filesystem::path& file) {
    std::error_code ignored;
    return is_directory(file, ignored);
  };
  if (arguments.json) {
    fmt::print("{}", check_json(checks));
  } else if (std::ranges::any_of(files, is_folder)) {
    fmt::print("\n{}", check_summary(checks));
  }
  return status;
}

Status self_test(const Arguments& arguments) {
  ProgressBar bar;
  const SelfTest test = Renderer(showing_progress(arguments.renderer, bar)).self_test();
  fmt::print("{}", (arguments.json ? self_test_json : self_test_summary)(test));
  if (test.ok()) return kDone;
  print({{.message = test.consequence, .rule = "selftest"}});
  return kVerdictFailed;
}

Status info(const Arguments& arguments) {
  fmt::print("{}", (arguments.json ? info_json : info_summary)(list_devices()));
  return kDone;
}

}  // namespace impasto::cli
