#include "commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "impasto/plan.h"
#include "os_paths.h"
#include "terminal.h"

namespace impasto::cli {
namespace {

RendererOptions showing_progress(RendererOptions options, ProgressBar& bar) {
  options.progress = bar.listener();
  return options;
}

// What the commands that draw have in common: the planned input, and a renderer. `frame` is
// declared before `renderer`, so that bad input is reported even on a machine with no device.
struct Work {
  explicit Work(const Arguments& given)
      : arguments(given),
        frame(plan_at(given.times.empty() ? given.load.time : given.times[0])),
        renderer(showing_progress(given.renderer, self_test_bar)) {}

  // Loads and plans the input again. Its warnings replace `findings`.
  Frame plan_at(std::optional<float> time) {
    LoadOptions options = arguments.load;
    ProgressBar bar;
    options.time = time;
    options.progress = bar.listener();
    findings.clear();
    const FileLog::Recording recording(inputs);
    Scene scene = load_scene(utf8_path(arguments.input), options, findings);
    linear = scene.linear;
    planner = std::make_unique<FramePlanner>();
    Frame planned = planner->plan(scene, findings);
    if (uses_urp(scene)) urp_scene = std::move(scene);
    return planned;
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

  // Writes the files, and prints the findings and then the JSON or the summary. The summary names
  // the last of `files` as the main result.
  void finish(std::vector<OutputFile> files, const Capture& capture, const std::string& json,
              const std::string& summary) const {
    const std::string main_file = utf8(utf8_path(arguments.output) / utf8_path(files.back().name));
    if (arguments.raw) std::ranges::move(raw_arrays(capture), std::back_inserter(files));
    const std::string others =
        files.size() > 1 ? fmt::format(", and {} more files beside it", files.size() - 1) : "";
    write_results(utf8_path(arguments.output), std::move(files), inputs);
    print(findings);
    fmt::print("{}",
               arguments.json ? json : fmt::format("{}Wrote {}{}\n", summary, main_file, others));
  }

  const Arguments& arguments;
  Diagnostics findings;
  FileLog inputs;
  bool linear = false;
  std::unique_ptr<FramePlanner> planner;
  std::optional<Scene> urp_scene;  // Kept for the what-if that plans it again.
  Frame frame;
  ProgressBar self_test_bar;
  Renderer renderer;
};

// Keeps one finding for each rule, so that the summary stays on the screen. The report has them
// all.
Diagnostics first_of_each_rule(const Diagnostics& findings) {
  Diagnostics shown;
  std::map<std::string, std::size_t> counts;
  for (const Diagnostic& finding : findings) {
    if (counts[finding.rule]++ == 0) shown.push_back(finding);
  }
  for (Diagnostic& finding : shown) {
    if (const std::size_t more = counts[finding.rule] - 1; more > 0)
      finding.message += fmt::format(" (and {} more in the report)", more);
  }
  return shown;
}

// The cheapest counting that gives every total that has a budget.
Counting counting_for(const std::vector<Limit>& budgets) {
  for (const std::string_view name : std::span(kCounterNames).subspan(kBasicCounterCount)) {
    if (std::ranges::count(budgets, name, &Limit::name) > 0) return Counting::All;
  }
  return Counting::Basic;
}

// Raises each budget's value to its total, so that it ends as the highest over all the frames.
void raise_to(const Totals& totals, std::vector<Limit>& budgets) {
  for (const auto& [name, value] : named_totals(totals)) {
    for (Limit& budget : budgets) {
      if (budget.name == name) budget.value = std::max(budget.value, value);
    }
  }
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

Diagnostic failure_of(const Limit& budget, const std::string& input) {
  if (budget.value > budget.max) {
    return {Severity::Error,
            {input},
            fmt::format("{} is {}, over the budget of {}", budget.name, budget.value, budget.max),
            "budget"};
  }
  return {Severity::Error,
          {input},
          fmt::format("the frame is incomplete, so {} may be over the budget of {}", budget.name,
                      budget.max),
          "budget",
          "--allow-incomplete judges what was drawn"};
}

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
  work.finish({{"color.png", encode_png(color_picture(capture, work.linear))}}, capture,
              arguments.json ? render_json(work.frame, capture, work.findings) : "", summary);
  return kDone;
}

Status analyze(const Arguments& arguments) {
  Work work(arguments);
  std::optional<ProgressBar> bar(std::in_place);
  std::vector<Moment> moments = sweep(
      work.renderer, arguments.times, [&](float time) { return work.plan_at(time); },
      bar->listener(), counting_for(arguments.budgets));
  if (!moments.empty()) work.frame = work.plan_at(worst_moment(moments).time);
  add_left_out(moments, work.frame.accounting);
  ReportOptions report = arguments.report;
  report.heatmap.linear = work.linear;
  Capture mapped;
  if (arguments.object) {
    mapped = count_object(work.renderer, work.frame, *arguments.object);
    report.mapped = &mapped;
    report.heatmap.subject = *arguments.object;
  }
  AnalysisOptions options{arguments.render.merge, !arguments.counts_only, arguments.time_native,
                          bar->listener()};
  if (work.urp_scene && options.redraw) {
    if (auto other = plan_other_priming(std::move(*work.urp_scene), *work.planner))
      options.replanned.push_back(std::move(*other));
  }
  Analysis analysis = impasto::analyze(work.renderer, work.frame, options);
  analysis.moments = std::move(moments);
  analysis.budgets = arguments.budgets;
  for (Limit& budget : analysis.budgets)
    budget.incomplete = !work.frame.accounting.complete() && !arguments.allow_incomplete;
  raise_to(analysis.totals, analysis.budgets);
  for (const Moment& moment : analysis.moments) raise_to(moment.totals, analysis.budgets);
  const Diagnostics of_input = work.findings;
  std::ranges::copy(first_of_each_rule(analysis.findings), std::back_inserter(work.findings));
  analysis.findings.insert(analysis.findings.begin(), of_input.begin(), of_input.end());

  std::vector<OutputFile> files = report_files(work.frame, analysis, report);
  bar.reset();
  const std::string json = std::ranges::find(files, "report.json", &OutputFile::name)->bytes;
  work.finish(std::move(files), analysis.capture, json, report_summary(work.frame, analysis));
  Status status = kDone;
  for (const Limit& budget : analysis.budgets) {
    if (budget.met()) continue;
    print({failure_of(budget, arguments.input)});
    status = kVerdictFailed;
  }
  return status;
}

Status pixel(const Arguments& arguments) {
  Work work(arguments);
  const Capture capture = trace_pixel(work.renderer, work.frame, arguments.pixel);
  print(work.findings);
  print(run_warnings(work.frame, capture));
  fmt::print("{}", (arguments.json ? history_json : history_summary)(work.frame, capture,
                                                                     arguments.pixel));
  return kDone;
}

Status diff(const Arguments& arguments) {
  const ReportDiff changes = diff_reports(utf8_path(arguments.files.at(0)),
                                          utf8_path(arguments.files.at(1)), arguments.counter);
  print(changes.warnings);
  fmt::print("{}", (arguments.json ? diff_json : diff_summary)(changes));
  return kDone;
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
  work.finish(
      {{"compare.png", encode_png(comparison_picture(compute, native, comparison, work.linear))}},
      compute, comparison_json(comparison, native), comparison_summary(comparison, native));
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
