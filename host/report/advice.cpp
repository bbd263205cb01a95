#include "advice.h"

#include <fmt/core.h>

#include <algorithm>

#include "words.h"

namespace impasto {
namespace {

constexpr std::size_t kNameBytes = 30;
constexpr double kWorthwhilePercent = 5;
constexpr double kHeavyOverdraw = 1.5;

std::string quoted(const std::string& name) { return "'" + printable(name, kNameBytes) + "'"; }

std::string instruction(Change change, const std::vector<Rollup>& objects) {
  switch (change) {
    case Change::DepthPrepass: return "Add a depth prepass";
    case Change::SortOpaque: return "Draw opaque objects front to back";
    case Change::CullBackFaces: return "Cull back faces";
    case Change::DropUnchanged: break;
  }
  const auto idle = [](const Rollup& object) {
    return std::min(object.counts[Counter::Unchanged], object.counts[Counter::Shaded]);
  };
  return "Trim the empty margins of " + quoted(std::ranges::max(objects, {}, idle).name) + " first";
}

std::optional<std::string> saving(const Frame& frame, const Analysis& analysis) {
  const std::uint64_t shaded = analysis.totals.counts[Counter::Shaded];
  const std::vector<Rollup> objects = roll_up(frame, analysis.capture, Grouping::Object);
  const WhatIf* best = best_what_if(analysis);
  if (const double saved = best != nullptr ? percent(shaded - best->shaded, shaded) : 0;
      saved >= kWorthwhilePercent) {
    return fmt::format("{}: {}{:.0f}% less shading, {}.", instruction(best->change, objects),
                       best->change == Change::DropUnchanged ? "up to " : "", saved,
                       best->changed_pixels == 0
                           ? "same picture"
                           : grouped(best->changed_pixels) + " pixels change");
  }
  if (analysis.totals.overdraw < kHeavyOverdraw) return {};
  return fmt::format("Make {} smaller, or of fewer layers: it is {:.0f}% of the shading.",
                     quoted(objects[0].name), percent(objects[0].counts[Counter::Shaded], shaded));
}

}  // namespace

std::vector<std::string> next_steps(const Frame& frame, const Analysis& analysis) {
  std::vector<std::string> steps;
  if (analysis.totals.covered_pixels == 0)
    return {"Nothing is visible: point the camera at the objects."};
  if (const auto step = saving(frame, analysis)) steps.push_back(*step);
  if (analysis.sort_errors && !analysis.sort_errors->pairs.empty()) {
    const auto& [objects, pixels] = analysis.sort_errors->pairs[0];
    steps.push_back(objects[0] == objects[1]
                        ? fmt::format("Sort or split {}: it overlaps itself wrongly at {} pixels.",
                                      quoted(objects[0]), grouped(pixels))
                        : fmt::format("Reorder or split {} and {}: {} pixels blend out of order.",
                                      quoted(objects[0]), quoted(objects[1]), grouped(pixels)));
  }
  if (!analysis.findings.empty()) {
    const Diagnostic& first = analysis.findings[0];
    const std::string file = std::filesystem::path(first.where.file).filename().string();
    steps.push_back(
        fmt::format("Fix {}{}.", first.rule,
                    first.where.line > 0
                        ? fmt::format(" at {}:{}", printable(file, kNameBytes), first.where.line)
                        : ""));
  }
  if (steps.empty()) steps.emplace_back("Nothing: this frame wastes little.");
  return steps;
}

}  // namespace impasto
