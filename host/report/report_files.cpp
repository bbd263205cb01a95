// Everything that `analyze` writes.
#include <fmt/core.h>

#include <set>

#include "html.h"

namespace impasto {
namespace {

Plot overdraw_plot(std::span<const Moment> moments) {
  const Moment& worst = worst_moment(moments);
  Plot plot{fmt::format("The worst frame is at {:g} s, with overdraw {:.2f}x", worst.time,
                        worst.totals.overdraw),
            "seconds",
            "overdraw",
            {{}},
            false,
            glm::dvec2(worst.time, worst.totals.overdraw)};
  for (const Moment& moment : moments)
    plot.series[0].points.emplace_back(moment.time, moment.totals.overdraw);
  return plot;
}

}  // namespace

std::vector<OutputFile> report_files(const Frame& frame, const Analysis& analysis,
                                     const ReportOptions& options) {
  const Capture& capture = analysis.capture;
  const Capture& mapped = options.mapped != nullptr ? *options.mapped : capture;
  const bool linear = options.heatmap.linear;
  std::vector<OutputFile> files;
  const auto add = [&](std::string_view name, const Picture& picture) {
    files.push_back({fmt::format("{}.png", name), encode_png(picture)});
  };
  add("color", color_picture(capture, linear));
  add("overdraw", heatmap(mapped, Counter::Shaded, options.heatmap));
  for (const Counter counter : std::set(options.heatmaps.begin(), options.heatmaps.end()))
    add(name_of(counter), heatmap(mapped, counter, options.heatmap));
  if (const auto& errors = analysis.sort_errors) {
    add("sorted", color_picture(errors->sorted, linear));
    add("sort_errors", mask_picture(errors->mask, capture.width));
  }
  if (!analysis.moments.empty()) add("frames", plot_picture(overdraw_plot(analysis.moments)));
  files.push_back({"report.json", report_json(frame, analysis)});
  files.push_back({"report.html", report_html(frame, analysis, files, options)});
  return files;
}

}  // namespace impasto
