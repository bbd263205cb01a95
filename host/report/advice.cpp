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

// Names whatever shades the most in vain: an object, or a further light.
std::string trimming(const Frame& frame, const Capture& capture) {
  std::map<std::string, std::uint64_t> idle;
  std::size_t index = 0;
  for (const Draw* draw : frame.draws()) {
    const Counts& counts = capture.draws.at(index++).counts;
    if (draw->target != 0) continue;
    const DrawLabel& label = draw->label;
    idle[label.light ? fmt::format("Split large objects that light {} barely reaches", *label.light)
                     : fmt::format("Trim {} where it changes nothing", quoted(label.object))] +=
        std::min(counts[Counter::Unchanged], counts[Counter::Shaded]);
  }
  return std::ranges::max_element(idle, {}, [](const auto& entry) { return entry.second; })->first;
}

std::string instruction(Change change, const Frame& frame, const Capture& capture) {
  switch (change) {
    case Change::DepthPrepass: return "Add a depth prepass";
    case Change::SortOpaque: return "Draw opaque objects front to back";
    case Change::CullBackFaces: return "Cull back faces";
    case Change::DropUnchanged: break;
  }
  return trimming(frame, capture);
}

std::string sorting(const SortPair& pair) {
  const auto& [first, second] = pair.objects;
  if (pair.same_object) {
    return fmt::format("Sort or split {}: it overlaps itself wrongly at {} pixels.", quoted(first),
                       grouped(pair.pixels));
  }
  return fmt::format("Reorder or split {} and {}{}: {} pixels blend out of order.", quoted(first),
                     first == second ? "another " : "", quoted(second), grouped(pair.pixels));
}

// Notes, and what Impasto cannot do, are not the user's to fix.
bool is_fixable(const Diagnostic& finding) {
  return finding.severity != Severity::Note && finding.rule != "unsupported" &&
         !finding.hint.empty();
}

std::optional<std::string> saving(const Frame& frame, const Analysis& analysis) {
  const std::uint64_t shaded = analysis.totals.counts[Counter::Shaded];
  const WhatIf* best = best_what_if(analysis);
  if (const double saved = best != nullptr ? percent(shaded - best->shaded, shaded) : 0;
      saved >= kWorthwhilePercent) {
    return fmt::format(
        "{}: {}{:.0f}% less shading, {}.", instruction(best->change, frame, analysis.capture),
        best->change == Change::DropUnchanged ? "up to " : "", saved,
        best->changed_pixels == 0 ? "same picture"
                                  : grouped(best->changed_pixels) + " pixels change");
  }
  if (analysis.totals.overdraw < kHeavyOverdraw) return {};
  const std::vector<Rollup> objects = roll_up(frame, analysis.capture, Grouping::Object);
  return fmt::format("Make {} smaller, or of fewer layers: it is {:.0f}% of the shading.",
                     quoted(objects[0].name), percent(objects[0].counts[Counter::Shaded], shaded));
}

// A GPU shades whole quads, so small triangles cost more than their fragments say.
std::optional<std::string> coarsening(const Frame& frame, const Analysis& analysis) {
  constexpr std::uint64_t kWastefulLanes = 3;  // For each fragment.
  std::optional<std::string> step;
  std::uint64_t most_quads = analysis.capture.pixel_count() / 16;  // Less is not worth a word.
  for (const Rollup& object : roll_up(frame, analysis.capture, Grouping::Object)) {
    const std::uint64_t quads = object.counts[Counter::Quads];
    const std::uint64_t shaded = object.counts[Counter::Shaded];
    if (quads <= most_quads || 4 * quads < kWastefulLanes * shaded) continue;
    most_quads = quads;
    step = fmt::format("Give {} larger triangles: it runs {:.1f} lanes for each fragment.",
                       quoted(object.name),
                       4.0 * static_cast<double>(quads) / static_cast<double>(shaded));
  }
  return step;
}

const char* finding_the_objects(const Capture& capture) {
  if (capture.draws.empty()) return "Nothing is drawn: see the warnings, and the scene's objects.";
  const auto makes_none = [](const DrawResult& draw) {
    return draw.primitives.culled + draw.primitives.rasterized == 0;
  };
  return std::ranges::all_of(capture.draws, makes_none)
             ? "Nothing is visible: check the tessellation factors, and what is appended."
             : "Nothing is visible: point the camera at the objects.";
}

}  // namespace

std::vector<std::string> next_steps(const Frame& frame, const Analysis& analysis) {
  std::vector<std::string> steps;
  if (analysis.totals.covered_pixels == 0) return {finding_the_objects(analysis.capture)};
  if (const auto step = saving(frame, analysis)) steps.push_back(*step);
  if (analysis.sort_errors && !analysis.sort_errors->pairs.empty())
    steps.push_back(sorting(analysis.sort_errors->pairs[0]));
  if (const auto first = std::ranges::find_if(analysis.findings, is_fixable);
      first != analysis.findings.end()) {
    const std::string file = std::filesystem::path(first->where.file).filename().string();
    steps.push_back(
        fmt::format("Fix {}{}.", first->rule,
                    first->where.line > 0
                        ? fmt::format(" at {}:{}", printable(file, kNameBytes), first->where.line)
                        : ""));
  }
  if (steps.empty())
    steps.push_back(coarsening(frame, analysis).value_or("Nothing: this frame wastes little."));
  return steps;
}

}  // namespace impasto
