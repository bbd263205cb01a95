// `analyze`, `trim` and `audit`: the commands that lead from a cost to its cure.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "impasto/audit.h"
#include "os_environment.h"
#include "os_paths.h"
#include "results.h"

namespace impasto::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_usage(const std::string& file, std::string message,
                               std::string hint = {}) {
  throw Error(ErrorKind::BadInput,
              {Severity::Error, {file}, std::move(message), "usage", std::move(hint)});
}

StudyOptions study_options(const Arguments& a, ProgressBar& bar) {
  StudyOptions options{
      a.load,   a.frames, {a.render.merge, !a.counts_only, a.time_native, bar.listener()},
      a.report, a.object, a.budgets};
  options.load.progress = bar.listener();
  if (a.budget_file) options.budget_file = utf8_path(*a.budget_file);
  options.allow_incomplete = a.allow_incomplete;
  return options;
}

// Opens the device when it is first asked for.
RendererSource lazily(std::optional<Renderer>& renderer, const RendererOptions& options) {
  return [&renderer, options]() -> Renderer& {
    return renderer ? *renderer : renderer.emplace(options);
  };
}

// Unity would import whatever lands under Assets, so only an explicit -o may lead there.
void keep_out_of_project(const Arguments& arguments) {
  const std::optional<fs::path> assets = project_assets(utf8_path(arguments.input));
  if (arguments.output_is_given || !assets) return;
  std::error_code ignored;
  const fs::path output = weakly_canonical(absolute(utf8_path(arguments.output), ignored), ignored);
  if (is_within(generic_utf8(output), generic_utf8(*assets)))
    refuse_usage(utf8(output), "this folder is in the project's Assets", "choose another with -o");
}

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

}  // namespace

Status analyze(const Arguments& arguments) {
  std::optional<ProgressBar> bar(std::in_place);
  std::optional<Renderer> renderer;
  Study found = study(utf8_path(arguments.input), study_options(arguments, *bar),
                      lazily(renderer, showing_progress(arguments.renderer, *bar)));
  bar.reset();
  const Analysis& analysis = found.analysis;
  const auto own = analysis.findings.begin() + static_cast<std::ptrdiff_t>(found.input_findings);
  Diagnostics shown(analysis.findings.begin(), own);
  std::ranges::copy(first_of_each_rule({own, analysis.findings.end()}), std::back_inserter(shown));
  const std::string json =
      arguments.json ? std::ranges::find(found.files, "report.json", &OutputFile::name)->bytes : "";
  finish(arguments, {std::move(found.files), found.inputs, shown, json,
                     report_summary(found.frame, analysis), &analysis.capture});
  Diagnostics failures;
  for (const Limit& budget : analysis.budgets) {
    if (!budget.met()) failures.push_back(budget_failure(budget, arguments.input));
  }
  return verdict(failures);
}

Status trim(const Arguments& arguments) {
  keep_out_of_project(arguments);
  const fs::path input = utf8_path(arguments.input);
  TrimOptions options = arguments.trim;
  if (is_image(input)) {
    FileLog inputs;
    const FileLog::Recording recording(inputs);
    const Trimming trimming = trim_image(input, options);
    finish(arguments, {trim_files(trimming), inputs, trimming.findings, trim_json(trimming),
                       trim_summary(trimming)});
    return kDone;
  }
  if (options.blend || options.cutoff || options.tiles != glm::ivec2(1))
    refuse_usage(arguments.input, "--blend, --cutoff and --tiles are for an image",
                 "a scene's materials and particle systems say these");
  std::optional<ProgressBar> bar(std::in_place);
  std::optional<Renderer> device;
  const RendererSource renderer = lazily(device, showing_progress(arguments.renderer, *bar));
  options.progress = bar->listener();
  StagedInput staged = stage(input, study_options(arguments, *bar), renderer);
  const FileLog::Recording recording(staged.files);
  Trimming trimming = is_material(input)
                          ? trim_material(renderer(), staged.scene, options)
                          : trim_scene(renderer(), staged.scene, *staged.planner, options);
  trimming.findings.insert(trimming.findings.begin(), staged.findings.begin(),
                           staged.findings.end());
  std::vector<OutputFile> files = trim_files(trimming);
  if (trimming.saving)
    files.insert(files.begin(), trimmed_scene_file(trimming, input, arguments.load, staged.scene,
                                                   utf8_path(arguments.output)));
  bar.reset();
  finish(arguments, {std::move(files), staged.files, trimming.findings, trim_json(trimming),
                     incomplete_summary(staged.frame) + trim_summary(trimming)});
  return kDone;
}

Status audit(const Arguments& arguments) {
  keep_out_of_project(arguments);
  std::optional<ProgressBar> bar(std::in_place);
  AuditOptions options{study_options(arguments, *bar), showing_progress(arguments.renderer, *bar)};
  if (arguments.baseline) options.baseline = utf8_path(*arguments.baseline);
  options.tolerance = arguments.tolerance.value_or(options.tolerance);
  std::error_code ignored;
  options.resume_as = fmt::format(
      IMPASTO_VERSION " {}", last_write_time(own_executable(), ignored).time_since_epoch().count());
  options.resumes = !arguments.fresh;
  options.on_item = [&](const AuditItem& item, std::size_t done, std::size_t all) {
    bar->rub_out();
    fmt::print(stderr, "{}", audit_progress(item, done, all));
  };
  const Audit found =
      impasto::audit(utf8_path(arguments.input), utf8_path(arguments.output), options);
  bar.reset();
  fmt::print("{}", arguments.json
                       ? audit_json(found)
                       : fmt::format("{}Wrote {}, with audit.json and audit.xml beside it\n",
                                     audit_summary(found),
                                     utf8(utf8_path(arguments.output) / "audit.html")));
  return found.ok() ? kDone : kVerdictFailed;
}

}  // namespace impasto::cli
