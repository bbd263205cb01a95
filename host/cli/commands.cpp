#include "commands.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "impasto/plan.h"
#include "impasto/report.h"

namespace impasto::cli {
namespace {

void print(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics)
    fmt::print(stderr, "{}\n", to_string(diagnostic));
}

bool is_flat(const Capture& capture) {
  const auto pixel = static_cast<std::ptrdiff_t>(capture.color.size() / capture.pixel_count());
  return std::equal(capture.color.begin() + pixel, capture.color.end(), capture.color.begin());
}

// The input, planned before any device is opened, so that bad input is named on every machine.
struct Work {
  explicit Work(const Arguments& given)
      : arguments(given),
        scene(load_scene(given.input, given.load, findings)),
        frame(plan_frame(scene, findings)),
        renderer(given.renderer) {}

  Capture draw(const RenderOptions& options) {
    Capture capture = renderer.render(frame, options);
    // Only a count can tell a picture with nothing in it from one that is meant to be flat.
    const bool recount = !options.count && is_flat(capture);
    const Diagnostics warnings = recount
                                     ? run_warnings(frame, renderer.render(frame, {.count = true}))
                                     : run_warnings(frame, capture);
    findings.insert(findings.end(), warnings.begin(), warnings.end());
    return capture;
  }

  void finish(std::vector<OutputFile> files, const Capture& capture, const std::string& json,
              const std::string& summary) const {
    if (arguments.raw) std::ranges::move(raw_arrays(capture), std::back_inserter(files));
    write_files(arguments.output, files);
    print(findings);
    std::string names;
    for (const OutputFile& file : files) names += (names.empty() ? "" : ", ") + file.name;
    fmt::print("{}", arguments.json
                         ? json
                         : fmt::format("{}Wrote {} to {}\n", summary, names, arguments.output));
  }

  const Arguments& arguments;
  Diagnostics findings;
  Scene scene;
  Frame frame;
  Renderer renderer;
};

}  // namespace

Status render(const Arguments& arguments) {
  Work work(arguments);
  const Capture capture = work.draw(arguments.render);
  work.finish({{"color.png", encode_png(color_picture(capture, work.scene.linear))}}, capture,
              arguments.json ? render_json(work.frame, capture, work.findings) : "", "");
  return kDone;
}

Status analyze(const Arguments& arguments) {
  Work work(arguments);
  const Capture capture = work.draw({.merge = arguments.render.merge, .count = true});
  const std::string report = report_json(work.frame, capture, work.findings);
  work.finish({{"color.png", encode_png(color_picture(capture, work.scene.linear))},
               {"overdraw.png", encode_png(heatmap(capture, Counter::Shaded))},
               {"report.json", report}},
              capture, report, report_summary(work.frame, capture));
  return kDone;
}

Status compare(const Arguments& arguments) {
  Work work(arguments);
  const Capture native = work.draw({.backend = Backend::Native, .count = true});
  RenderOptions options{.merge = arguments.render.merge,
                        .count = true,
                        .arithmetic = work.renderer.native_arithmetic()};
  Capture compute = work.draw(options);
  if (options.merge ==
      MergePath::Atomic) {  // Counting goes through lists; judge what `render` does.
    options.count = false;
    std::vector<DrawResult> counted = std::move(compute.draws);
    compute = work.renderer.render(work.frame, options);
    compute.draws = std::move(counted);
  }
  const Comparison comparison = impasto::compare(work.frame, compute, native, arguments.exact);
  work.finish({{"compare.png",
                encode_png(comparison_picture(compute, native, comparison, work.scene.linear))}},
              compute, comparison_json(comparison, native), comparison_summary(comparison, native));
  return comparison.match ? kDone : kVerdictFailed;
}

Status check(const Arguments& arguments) {
  std::vector<FileCheck> checks;
  Status status = kDone;
  for (const std::string& file : arguments.files) {
    try {
      checks.push_back(check_file(file, arguments.load));
    } catch (const Error& error) {
      checks.push_back({file, {error.diagnostic()}});
      status = kBadInput;
    }
    print(checks.back().errors);
    print(checks.back().findings);
    if (!checks.back().ok()) status = std::max(status, kVerdictFailed);
    if (!arguments.json) fmt::print("{}: {}\n", file, checks.back().ok() ? "ok" : "failed");
  }
  if (arguments.json) fmt::print("{}", check_json(checks));
  return status;
}

Status info(const Arguments& arguments) {
  fmt::print("{}", (arguments.json ? info_json : info_summary)(list_devices()));
  return kDone;
}

}  // namespace impasto::cli
