#include "draw_results.h"

#include <cstring>

#include "draw_rules.h"

namespace impasto::pipeline {
namespace {

PrimitiveCounts count_primitives(const PlannedDraw& planned, const std::uint32_t* words) {
  const std::uint32_t assembled = words[layout::kDrawAssembled];
  return {.input = std::uint64_t{planned.draw->mesh->primitive_count()} * planned.draw->instances,
          .tessellated = planned.amplification.tessellated(),
          .emitted = planned.draw->program->geometry ? assembled : 0,
          .culled = assembled - words[layout::kDrawRasterized],
          .clipped = words[layout::kDrawClipped],
          .rasterized = words[layout::kDrawRasterized]};
}

}  // namespace

std::vector<DrawResult> read_draw_results(const RunPlan& plan,
                                          std::span<const std::uint32_t> status) {
  std::vector<DrawResult> results;
  for (const PlannedDraw& planned : plan.draws) {
    const std::uint32_t* words = &status[results.size() * layout::kDrawWords];
    DrawResult& result = results.emplace_back();
    result.merge = reported_method(plan.runs[planned.run].method);
    result.invalid_triangles = words[layout::kDrawInvalid];
    result.emitted_too_many = words[layout::kDrawEmittedTooMany] != 0;
    if (plan.count == Counting::All) result.primitives = count_primitives(planned, words);
    std::memcpy(result.counts.data(), words + layout::kDrawCounts, sizeof result.counts);
    if (plan.runs[planned.run].features.samples == 1)
      result.counts[Counter::SamplesPassed] = result.counts[Counter::Passed];
  }
  return results;
}

void check_loops(const RunPlan& plan, std::span<const std::uint32_t> status) {
  for (std::size_t i = 0; i < plan.draws.size(); ++i) {
    const std::uint32_t runaway = status[i * layout::kDrawWords + layout::kDrawRunaway];
    if (runaway != 0) fail_runaway(*plan.draws[i].draw->program, runaway);
  }
}

}  // namespace impasto::pipeline
