// Results as a few lines for a terminal.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "impasto/report.h"
#include "own_limits.h"

namespace impasto {
namespace {

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

// A name from a file must not move the cursor, or colour the terminal.
std::string printable(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return name;
}

std::string costliest_draws(const Frame& frame, const Capture& capture, std::uint64_t total) {
  constexpr std::size_t kShown = 5;
  const std::vector<const Draw*> draws = frame.draws();
  const auto shaded = [&](std::size_t i) {
    return draws[i]->target == 0 ? capture.draws[i].counts[Counter::Shaded] : 0;
  };
  std::vector<std::size_t> order(draws.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, shaded);
  std::string text = fmt::format("\n{:>6} {:>12} {:>6}  {}\n", "draw", "shaded", "share",
                                 "object (material, queue)");
  for (std::size_t place = 0; place < std::min(kShown, order.size()) && shaded(order[place]) > 0;
       ++place) {
    const std::size_t i = order[place];
    const DrawLabel& label = draws[i]->label;
    text += fmt::format("{:>6} {:>12} {:>5.1f}%  {} ({}, {})\n", i, grouped(shaded(i)),
                        100.0 * static_cast<double>(shaded(i)) / static_cast<double>(total),
                        printable(label.object), printable(label.material), label.queue);
  }
  return total > 0 ? text : "";
}

}  // namespace

std::string report_summary(const Frame& frame, const Capture& capture) {
  const Totals totals = totals_of(frame, capture);
  const Batching batching = batching_of(frame);
  std::string text =
      fmt::format("Overdraw {:.2f}x at {}x{}; the worst pixel shades {}.\n", totals.overdraw,
                  capture.width, capture.height, grouped(totals.max_overdraw));
  text += costliest_draws(frame, capture, totals.counts[Counter::Shaded]) + '\n';
  for (std::size_t c = 0; c < kCounterCount; ++c)
    text += fmt::format("{:>19}  {}\n", grouped(totals.counts[c]), kCounterNames.at(c));
  return text +
         fmt::format("{:>19}  draw calls; {} if neighbours that share a material were batched\n\n",
                     grouped(batching.before.draw_calls), grouped(batching.after.draw_calls));
}

std::string comparison_summary(const Comparison& comparison, const Capture& capture) {
  std::string text = fmt::format("Compute {} native on {}.\n",
                                 comparison.match ? "matches" : "differs from", capture.renderer);
  for (const auto& [name, difference] : {std::pair{"colour", comparison.color},
                                         {"depth", comparison.depth},
                                         {"stencil", comparison.stencil}}) {
    text += fmt::format(
        "  {:<8} {} pixels beyond the tolerance; the largest difference is {:g} steps\n", name,
        grouped(difference.differing), difference.max);
  }
  return text + fmt::format("  {:<8} {} in compute, {} in native\n", "passed",
                            grouped(comparison.passed_compute), grouped(comparison.passed_native));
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
