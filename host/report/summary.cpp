// The terminal summaries of `compare`, `diff`, `selftest` and `info`.
#include <fmt/format.h>

#include <algorithm>

#include "impasto/report.h"
#include "own_limits.h"
#include "words.h"

namespace impasto {

std::string comparison_summary(const Comparison& comparison, const Capture& capture) {
  std::string text = fmt::format("Compute {} native on {}.\n",
                                 comparison.match ? "matches" : "differs from", capture.renderer);
  for (const auto& [name, difference] : {std::pair{"colour", comparison.color},
                                         {"depth", comparison.depth},
                                         {"stencil", comparison.stencil}}) {
    text += fmt::format(
        "  {:<8} {} pixels beyond the tolerance; the largest difference is {:g} step{}\n", name,
        grouped(difference.differing), difference.max, difference.max == 1 ? "" : "s");
  }
  return text + fmt::format("  {:<8} {} in compute, {} in native\n", "passed",
                            grouped(comparison.passed_compute), grouped(comparison.passed_native));
}

std::string diff_summary(const ReportDiff& diff) {
  constexpr std::size_t kShown = 10;
  const auto growth = [](double before, double after) {
    return before == 0 ? std::string("new")
                       : fmt::format("{:+.1f}%", 100 * (after - before) / before);
  };
  std::string text;
  for (const auto& [verb, draws] : {std::pair{"grew", &diff.grew}, {"shrank", &diff.shrank}}) {
    text += fmt::format("{} {} in {}{}\n",
                        draws->size() == 1 ? "1 draw" : grouped(draws->size()) + " draws", verb,
                        name_of(diff.counter), draws->empty() ? "." : ":");
    for (const DrawChange& d : std::span(*draws).first(std::min(kShown, draws->size()))) {
      text += fmt::format(
          "  {:>13} -> {:<13} {:>8}  {} ({}, pass {}{}{})\n", grouped(d.before), grouped(d.after),
          d.index_after ? growth(static_cast<double>(d.before), static_cast<double>(d.after))
                        : "gone",
          printable(d.object), printable(d.material), d.pass, light_suffix(d.light),
          d.target == "camera" ? "" : ", " + printable(d.target));
    }
    if (draws->size() > kShown)
      text += fmt::format("  and {} more; --json lists all\n", grouped(draws->size() - kShown));
  }
  const bool same =
      std::ranges::all_of(diff.totals, [](const TotalChange& t) { return t.before == t.after; });
  text += same ? "The totals are the same.\n" : "Totals that changed:\n";
  for (const auto& [name, before, after] : diff.totals) {
    if (before != after)
      text += fmt::format("  {:>13} -> {:<13} {:>8}  {}\n", amount(before), amount(after),
                          growth(before, after), printable(name));
  }
  return text;
}

std::string self_test_summary(const SelfTest& test) {
  std::string text = fmt::format("{}, {}\n", test.device.renderer, test.device.version);
  for (const DeviceCheck& check : test.checks)
    text +=
        fmt::format("  {:<26} {}\n", check.name, check.ok ? "ok" : "DIFFERS: " + check.difference);
  const auto failed = std::ranges::count(test.checks, false, &DeviceCheck::ok);
  return text + (test.ok()
                     ? fmt::format("All {} checks match the CPU reference.\n", test.checks.size())
                     : fmt::format("{} of {} checks differ from the CPU reference.\n", failed,
                                   test.checks.size()));
}

std::string info_summary(std::span<const DeviceInfo> devices) {
  std::string text;
  const auto row = [&](std::string_view name, const std::string& value) {
    text += fmt::format("  {:<25} {}\n", name, value);
  };
  for (const DeviceInfo& device : devices) {
    text += fmt::format("Device {}: {}{}\n", device.index, device.renderer,
                        device.software ? ", a software driver" : "");
    row("version", device.version);
    row("advanced_blending", device.advanced_blending ? "yes" : "no");
    row("robust_access", device.robust_access ? "yes" : "no");
    row("reset_notification", device.reset_notification ? "yes" : "no");
    row("native_samples", fmt::format("{}", fmt::join(device.sample_counts, ", ")));
    row("subpixel_bits", grouped(device.subpixel_bits));
    row("max_texture_size", grouped(device.max_texture_size));
    row("max_texel_buffer_size", grouped(device.max_texel_buffer_size));
    row("max_storage_block_bytes", grouped(device.max_storage_block_bytes));
  }
  text += "Impasto's own limits\n";
  for (const auto& [name, value] : kOwnLimits) row(name, grouped(value));
  return text;
}

}  // namespace impasto
