// What `bench` prints.
#include <fmt/core.h>

#include <algorithm>

#include "impasto/report.h"
#include "json_text.h"
#include "words.h"

namespace impasto {
namespace {

Json shapes_json(const Shapes& s) {
  return {{"block", {s.block_width, s.block_height}},
          {"blocks", {s.blocks_x, s.blocks_y}},
          {"quads", {s.quads_x, s.quads_y}}};
}

std::string shapes_text(const Shapes& s) {
  return fmt::format("{}x{} blocks of {}x{} pixels, {}x{} quads", s.blocks_x, s.blocks_y,
                     s.block_width, s.block_height, s.quads_x, s.quads_y);
}

}  // namespace

std::string benchmark_json(const Frame& frame, const Benchmark& b) {
  const auto all = [&](double Timing::*time) {
    return Json{{"compute", b.compute.*time},
                {"native", b.native.*time},
                {"compute_counted", b.compute_counted.*time},
                {"native_counted", b.native_counted.*time}};
  };
  Json json = {{"version", kReportVersion},
               {"size", {frame.output_target().width, frame.output_target().height}},
               {"renderer", b.device.renderer},
               {"software", b.device.software},
               {"clock", b.device.software ? "wall" : "timer_query"},
               {"verified", b.verified()},
               {"frame_ms", all(&Timing::frame_ms)},
               {"ratio", b.compute.frame_ms / b.native.frame_ms},
               {"ratio_counted", b.compute_counted.frame_ms / b.native_counted.frame_ms},
               {"same_counts", b.native_counted.same_counts},
               {"first_frame_ms", all(&Timing::first_ms)},
               {"read_back_ms", all(&Timing::read_back_ms)},
               {"stages_ms", b.compute.stages_ms},
               {"gpu_bytes", b.compute.gpu_bytes},
               {"triangles", b.load.triangles},
               {"lines", b.load.lines},
               {"points", b.load.points},
               {"fragments", b.load.fragments},
               {"shapes", shapes_json(b.shapes)}};
  for (const Trial& trial : b.trials)
    json["trials"].push_back({{"shapes", shapes_json(trial.shapes)}, {"frame_ms", trial.frame_ms}});
  return text(json);
}

std::string benchmark_summary(const Frame& frame, const Benchmark& b) {
  std::string primitives;
  for (const auto& [count, kind] : {std::pair{b.load.triangles, "triangles"},
                                    {b.load.lines, "lines"},
                                    {b.load.points, "points"}}) {
    if (count > 0) primitives += fmt::format("{} {}, ", grouped(count), kind);
  }
  std::string lines = fmt::format(
      "{}, {}\n{}x{}, {} draws, {}{} fragments\n\n{:<22}{:>12}{:>12}{:>9}\n", b.device.renderer,
      b.device.software ? "a software driver, timed by the clock" : "timed by timer queries",
      frame.output_target().width, frame.output_target().height, grouped(frame.draws().size()),
      primitives, grouped(b.load.fragments), "", "compute", "native", "ratio");
  const auto row = [&](const char* name, double compute, double native) {
    return fmt::format("{:<22}{:>9.2f} ms{:>9.2f} ms{:>9.2f}\n", name, compute, native,
                       compute / native);
  };
  lines += row("frame", b.compute.frame_ms, b.native.frame_ms);
  lines += row("frame, counted", b.compute_counted.frame_ms, b.native_counted.frame_ms);
  lines += row("load and first frame", b.compute.first_ms, b.native.first_ms);
  lines += row("read-back", b.compute.read_back_ms, b.native.read_back_ms);

  std::vector<std::pair<std::string, double>> stages(b.compute.stages_ms.begin(),
                                                     b.compute.stages_ms.end());
  std::ranges::sort(stages, std::greater(), [](const auto& stage) { return stage.second; });
  lines += "\nCompute stages, each waited for:\n";
  for (const auto& [stage, ms] : stages) lines += fmt::format("  {:<20}{:>9.2f} ms\n", stage, ms);
  lines += fmt::format("Working memory is {:.3g} MiB, with {}.\n",
                       static_cast<double>(b.compute.gpu_bytes) / (1 << 20), shapes_text(b.shapes));
  if (!b.trials.empty())
    lines +=
        "\nTuning had compiled the kernels before the first frame.\nShapes tried; the first is "
        "saved for this device:\n";
  for (const Trial& trial : b.trials)
    lines += fmt::format("  {:<40}{:>9.2f} ms\n", shapes_text(trial.shapes), trial.frame_ms);
  return lines + (b.verified()
                      ? "The two pictures match.\n"
                      : "The two pictures differ, so these times are unverified; see 'compare'.\n");
}

}  // namespace impasto
