// The summary that `analyze` prints, kept to one screen of a terminal.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "advice.h"
#include "impasto/report.h"
#include "words.h"

namespace impasto {
namespace {

std::string headline(const Frame& frame, const Analysis& analysis) {
  const Capture& capture = analysis.capture;
  const Totals& totals = analysis.totals;
  const std::vector<std::uint32_t>& shaded = capture.counts[Counter::Shaded];
  const auto worst = std::ranges::max_element(shaded) - shaded.begin();
  std::string text;
  if (!analysis.moments.empty()) {
    text = fmt::format("The worst of {} frames is at {:g} s, and this report is of that one.\n",
                       analysis.moments.size(), worst_moment(analysis.moments).time);
  } else if (frame.accounting.time_is_busiest) {
    text = fmt::format(
        "Drawn at {:.3g} s, when most particles are alive. Their counts hold on average.\n"
        "--frames auto plots their whole life, and draws its worst moment.\n",
        frame.accounting.time);
  }
  return text + fmt::format(
                    "Overdraw {:.2f}x at {}x{}; the worst pixel, {} {}, shades {}.\n"
                    "Shaded: {} with no early test, {} early-Z, {} tile-based.\n",
                    totals.overdraw, capture.width, capture.height, worst % capture.width,
                    worst / capture.width, grouped(totals.max_overdraw),
                    grouped(totals.counts[Counter::Rasterized]),
                    grouped(totals.counts[Counter::Shaded]),
                    grouped(totals.counts[Counter::ShadedTbdr]));
}

std::string draw_table(const Frame& frame, const Analysis& analysis) {
  constexpr std::size_t kShown = 3;
  constexpr std::size_t kLabelBytes = 24;
  const std::vector<const Draw*> draws = frame.draws();
  std::vector<std::size_t> order = costliest_draws(frame, analysis.capture);
  if (order.empty()) return {};
  order.resize(std::min(order.size(), kShown));
  const bool timed = !analysis.native_ms.empty();
  const std::uint64_t all_work =
      roll_up(frame, analysis.capture, Grouping::Frame)[0].cost.shader_work();
  std::string text = fmt::format("\n{:>6} {:>9}{} {:>12} {:>6}  object (material, queue)\n", "draw",
                                 "est. work", timed ? " native ms" : "", "shaded", "share");
  for (const std::size_t i : order) {
    const DrawLabel& label = draws[i]->label;
    const Counts& counts = analysis.capture.draws[i].counts;
    text +=
        fmt::format("{:>6} {:>8.1f}%{} {:>12} {:>5.1f}%  {} ({}, {}{})\n", i,
                    percent(estimate_cost(frame, *draws[i], counts).shader_work(), all_work),
                    timed ? fmt::format(" {:>9.2f}", analysis.native_ms[i]) : "",
                    grouped(counts[Counter::Shaded]),
                    percent(counts[Counter::Shaded], analysis.totals.counts[Counter::Shaded]),
                    short_name(label.object, kLabelBytes), printable(label.material, kLabelBytes),
                    label.queue, light_suffix(label.light));
  }
  return text;
}

std::string what_if_table(const Analysis& analysis) {
  if (analysis.what_ifs.empty()) return {};
  const std::uint64_t now = analysis.totals.counts[Counter::Shaded];
  std::string text =
      fmt::format("\n  {:<16} {:>12} {:>7}  pixels changed\n", "what if", "shaded", "");
  for (const auto& [change, shaded, changed_pixels] : analysis.what_ifs) {
    text += fmt::format("  {:<16} {:>12} {:>+6.1f}%  {}\n", name_of(change), grouped(shaded),
                        now == 0 ? 0 : percent(shaded, now) - 100, grouped(changed_pixels));
  }
  return text;
}

std::string counted(std::size_t number, const char* noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

// The first few causes of left-out or approximate objects, each on a line with its first object.
template <typename Part>
std::string causes(const std::vector<Part>& parts) {
  constexpr std::size_t kShown = 3, kCauseBytes = 200;
  std::set<std::string_view> shown;
  std::string text;
  std::size_t rest = parts.size();
  for (const Part& part : parts) {
    if (shown.size() == kShown || !shown.insert(part.cause).second) continue;
    const auto alike =
        static_cast<std::size_t>(std::ranges::count(parts, part.cause, &Part::cause));
    rest -= alike;
    text += fmt::format("  {}{}: {}\n", quoted_name(part.object),
                        alike > 1 ? fmt::format(" and {} more", grouped(alike - 1)) : "",
                        printable(part.cause, kCauseBytes));
  }
  return rest > 0 ? text + fmt::format("  and {} more\n", grouped(rest)) : text;
}

std::string verdicts(const Frame& frame, const Analysis& analysis) {
  std::string text = "\n";
  if (const auto& approximate = frame.accounting.approximate; !approximate.empty())
    text += "Approximate, so counts may differ from Unity's:\n" + causes(approximate);
  if (analysis.sort_errors)
    text += fmt::format("Sort errors: {} pixels. ", grouped(analysis.sort_errors->pixels));
  text += fmt::format("Findings: {}.\n", grouped(analysis.findings.size()));
  for (const Limit& budget : analysis.budgets) {
    if (budget.incomplete && budget.value <= budget.max) {
      text += fmt::format("UNPROVEN budget: {} is at least {}, and may be {}.\n",
                          printable(budget.subject()), amount(budget.value), amount(budget.max));
      continue;
    }
    text += fmt::format("{} budget: {} is {}, and may be {}.\n", budget.met() ? "Within" : "OVER",
                        printable(budget.subject()), amount(budget.value), amount(budget.max));
  }
  return text;
}

}  // namespace

std::string incomplete_summary(const Frame& frame) {
  const std::vector<LeftOut>& left_out = frame.accounting.left_out;
  if (left_out.empty()) return {};
  return fmt::format("Incomplete: the counts are lower bounds, with {} left out.\n{}\n",
                     counted(left_out.size(), "object"), causes(left_out));
}

std::string report_summary(const Frame& frame, const Analysis& analysis) {
  return incomplete_summary(frame) +
         fmt::format("Next: {}\n\n", fmt::join(next_steps(frame, analysis), "\nThen: ")) +
         headline(frame, analysis) + draw_table(frame, analysis) + what_if_table(analysis) +
         verdicts(frame, analysis);
}

}  // namespace impasto
