#include "advice.h"

#include <fmt/core.h>

#include <algorithm>

#include "os_paths.h"
#include "savings.h"
#include "words.h"

namespace impasto {
namespace {

constexpr double kWorthwhilePercent = 5;  // A smaller saving is not mentioned.
// From here, name the costliest object if nothing else helps.
constexpr double kHeavyOverdraw = 1.5;

// The advice for one cause of waste. `share` is the percentage of the frame's shading that this
// cause alone accounts for.
std::string instruction(const Saving& saving, double share) {
  const std::string& name = saving.name;
  switch (saving.cause) {
    case Waste::Idle:
      return fmt::format(
          "Turn off {}, which is clear all over: {:.0f}% less shading, same picture.", name, share);
    case Waste::Margin:
      return fmt::format("Cut {} away where it is clear: up to {:.0f}% less shading, same picture.",
                         name, share);
    case Waste::Saturated:
      return fmt::format(
          "Thin {}: it spends {:.0f}% of the shading on saturated pixels, or adds too little to "
          "show.",
          name, share);
    case Waste::Repeated:
      return fmt::format(
          "Thin {}: it spends {:.0f}% of the shading on pixels that have its colour, or is too "
          "faint to show.",
          name, share);
    case Waste::Unreached: break;
  }
  return fmt::format(
      "Narrow light {}, or make it not_important: it spends {:.0f}% of the shading where it is too "
      "dim to show, or the pixel is saturated.",
      name, share);
}

// The advice for a what-if, which changes the whole frame and so names no object.
std::string instruction(const WhatIf& what_if, double share) {
  constexpr std::array kChanges = {"Add a depth prepass",
                                   "Draw opaque objects front to back",
                                   "Cull back faces",
                                   "Drop fragments that change nothing",
                                   "Turn on Depth Priming in the renderer",
                                   "Turn off Depth Priming in the renderer",
                                   "Clip the cut-outs at half their alpha",
                                   "Draw the cut-outs with AlphaToMask and MSAA",
                                   "Blend the cut-outs"};
  return fmt::format(
      "{}: {:.0f}% less shading, {}.", kChanges.at(static_cast<std::size_t>(what_if.change)), share,
      what_if.changed_pixels == 0 ? "same picture" : pixels_change(what_if.changed_pixels));
}

std::string instruction(const Remedy& remedy, double share) {
  constexpr std::size_t kAdviceBytes = 120;
  return fmt::format("{}: {:.0f}% less shading, {}.", printable(remedy.advice, kAdviceBytes), share,
                     remedy.changed_pixels == 0 ? "same picture"
                                                : "up to " + pixels_change(remedy.changed_pixels));
}

std::string instruction(const TrimAdvice& trim, double share) {
  constexpr std::size_t kCommandBytes = 4096;
  return fmt::format(
      "Trim {}{}: {:.0f}% less shading, {}. Run: {}", quoted_name(trim.objects.at(0)),
      trim.objects.size() > 1 ? fmt::format(" and {} more", grouped(trim.objects.size() - 1)) : "",
      share, trim.changed_pixels == 0 ? "same picture" : pixels_change(trim.changed_pixels),
      printable(trim.command, kCommandBytes));
}

bool is_worth_trimming(const Analysis& analysis) {
  return analysis.trim && !analysis.trim->objects.empty() &&
         percent(analysis.trim->saved, analysis.totals.counts[Counter::Shaded]) >=
             kWorthwhilePercent;
}

std::string sorting(const SortPair& pair) {
  const auto& [first, second] = pair.objects;
  if (pair.same_object) {
    return fmt::format("Sort or split {}: it overlaps itself wrongly at {} pixels.",
                       quoted_name(first), grouped(pair.pixels));
  }
  return fmt::format("Reorder or split {} and {}{}: {} pixels blend out of order.",
                     quoted_name(first), first == second ? "another " : "", quoted_name(second),
                     grouped(pair.pixels));
}

// Notes, and what Impasto cannot do, are not the user's to fix.
bool is_fixable(const Diagnostic& finding) {
  return finding.severity != Severity::Note && finding.rule != "unsupported" &&
         !finding.hint.empty();
}

// Advice on the largest worthwhile saving. If there is none and overdraw is heavy, it names the
// object that shades the most.
std::optional<std::string> saving(const Frame& frame, const Analysis& analysis) {
  const std::uint64_t shaded = analysis.totals.counts[Counter::Shaded];
  std::optional<std::string> step;
  double most = kWorthwhilePercent;
  const auto offer = [&](const auto& change, std::uint64_t saved) {
    const double share = percent(saved, shaded);
    if (share < most || (step && share == most)) return;
    most = share;
    step = instruction(change, share);
  };
  for (const Remedy& remedy : analysis.remedies) offer(remedy, remedy.saved);
  for (const WhatIf& what_if : analysis.what_ifs) {
    if (what_if.change != Change::DropUnchanged && keeps_picture(what_if, analysis.capture))
      offer(what_if, shaded - std::min(what_if.shaded, shaded));
  }
  if (analysis.trim && is_worth_trimming(analysis)) offer(*analysis.trim, analysis.trim->saved);
  if (analysis.sort_errors) {
    const Saving largest = largest_saving(frame, analysis);
    offer(largest, largest.fragments);
  }
  const std::vector<ObjectCounts> objects = objects_of(frame, analysis.capture);
  if (step || objects.empty() || analysis.totals.overdraw < kHeavyOverdraw) return step;
  const ObjectCounts& costliest = *std::ranges::max_element(
      objects, {}, [](const ObjectCounts& object) { return object.counts[Counter::Shaded]; });
  return fmt::format("Make {} smaller, or of fewer layers: it is {:.0f}% of the shading.",
                     costliest.name, percent(costliest.counts[Counter::Shaded], shaded));
}

// Advice on triangles that are too small. A GPU shades whole 2×2 quads, so these cost more than
// their fragments say.
std::optional<std::string> coarsening(const Frame& frame, const Analysis& analysis) {
  constexpr std::uint64_t kWastefulLanes = 3;  // For each fragment.
  std::optional<std::string> step;
  std::uint64_t most_quads = analysis.capture.pixel_count() / 16;  // Less is not worth a word.
  for (const ObjectCounts& object : objects_of(frame, analysis.capture)) {
    const std::uint64_t quads = object.counts[Counter::Quads];
    const std::uint64_t shaded = object.counts[Counter::Shaded];
    if (quads <= most_quads || 4 * quads < kWastefulLanes * shaded) continue;
    most_quads = quads;
    step = fmt::format("Give {} larger triangles: it runs {:.1f} lanes for each fragment.",
                       object.name, 4.0 * static_cast<double>(quads) / static_cast<double>(shaded));
  }
  return step;
}

// Advice for a frame in which nothing covers a pixel.
const char* finding_the_objects(const Frame& frame, const Capture& capture) {
  if (capture.draws.empty() && frame.accounting.renderers.culled == 0)
    return "Nothing is drawn: see the warnings, and the scene's objects.";
  const auto makes_none = [](const DrawResult& draw) {
    return draw.primitives.culled + draw.primitives.rasterized == 0;
  };
  return !capture.draws.empty() && std::ranges::all_of(capture.draws, makes_none)
             ? "Nothing is visible: check the tessellation factors, and what is appended."
             : "Nothing is visible: point the camera at the objects.";
}

}  // namespace

std::vector<std::string> next_steps(const Frame& frame, const Analysis& analysis) {
  std::vector<std::string> steps;
  if (!frame.accounting.complete())
    steps.emplace_back(
        "Give what is left out a material, a shader or a mesh that Impasto can draw.");
  if (analysis.totals.covered_pixels == 0)
    return steps.empty() ? std::vector<std::string>{finding_the_objects(frame, analysis.capture)}
                         : steps;
  if (const auto step = saving(frame, analysis)) steps.push_back(*step);
  if (analysis.trim && is_worth_trimming(analysis)) {
    const std::string step = instruction(
        *analysis.trim, percent(analysis.trim->saved, analysis.totals.counts[Counter::Shaded]));
    if (std::ranges::count(steps, step) == 0) steps.push_back(step);
  }
  if (analysis.sort_errors && !analysis.sort_errors->pairs.empty())
    steps.push_back(sorting(analysis.sort_errors->pairs[0]));
  // A further remedy that is worth it goes before any finding that has no measured saving.
  for (const Remedy& remedy : analysis.remedies) {
    const double share = percent(remedy.saved, analysis.totals.counts[Counter::Shaded]);
    if (share < kWorthwhilePercent || std::ranges::count(steps, instruction(remedy, share)) > 0)
      continue;
    steps.push_back(instruction(remedy, share));
    return steps;
  }
  const auto is_next = [&](const Diagnostic& finding) {
    return is_fixable(finding) &&
           (steps.empty() || std::ranges::count(analysis.remedies, finding, &Remedy::finding) == 0);
  };
  if (const auto first = std::ranges::find_if(analysis.findings, is_next);
      first != analysis.findings.end()) {
    const std::string file = utf8(utf8_path(first->where.file).filename());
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
