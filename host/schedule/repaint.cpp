#include "repaint.h"

#include <cstring>

namespace impasto::pipeline {

KernelKey repaint_kernel(const RunPlan& plan, ColorFormat format) {
  Features features{.format = format};
  for (const Run& run : plan.runs) {
    if (run.features.log != Logging::None)
      features.blend = std::max(features.blend, run.features.blend);
  }
  return {&kernel_named("repaint"), nullptr, features};
}

RepaintWork plan_repaint(const Repaints& repaints, const Frame& frame, const RunPlan& plan,
                         const Bands& bands) {
  constexpr std::uint32_t kPerTask = 4096;  // Far below the passes at which llvmpipe ends a loop.
  // The tasks of each dispatch, by round and then by band. A pixel with more than kPerTask
  // fragments takes several rounds, each going on from the colour that the last one stored.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Row>> tasks;
  for (const auto& [pixel, color, first, end] : repaints.pixels) {
    for (std::uint32_t from = first, round = 0; round == 0 || from < end;
         from += kPerTask, ++round) {
      std::vector<Row>& rows = tasks[{round, pixel.y / bands.rows}];
      rows.emplace_back(pixel.y % bands.rows * bands.stride + pixel.x, from,
                        std::min(from + kPerTask, end), round);
      rows.emplace_back(color[0], color[1], 0, 0);
    }
  }
  // A task with nothing to blend still reads one link, so the padding holds valid ones.
  std::vector<Row> rows(repaints.links.size() / 4 + 1, Row(1));
  if (!repaints.links.empty())
    std::memcpy(static_cast<void*>(rows.data()), repaints.links.data(),
                repaints.links.size() * sizeof(std::uint32_t));
  std::vector<Launch> launches;
  for (const auto& [round_and_band, task_rows] : tasks) {
    const layout::RepaintArguments arguments{
        .first_task = static_cast<std::uint32_t>(rows.size()),
        .tasks = static_cast<std::uint32_t>(task_rows.size() / 2)};
    rows.insert(rows.end(), task_rows.begin(), task_rows.end());
    Launch& launch = launches.emplace_back(make_launch("repaint", arguments, {arguments.tasks}));
    launch.key = repaint_kernel(plan, frame.output_target().format);
    launch.target = frame.output;
    launch.band = round_and_band.second;
  }
  return {std::move(rows), std::move(launches)};
}

}  // namespace impasto::pipeline
