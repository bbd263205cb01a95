#include "fragment_log.h"

#include <glm/common.hpp>
#include <glm/packing.hpp>

#include "draw_rules.h"

namespace impasto::pipeline {
namespace {

StoredPixel unpack(const glm::uvec4& words, ColorFormat format) {
  return {format == ColorFormat::Rgba16F
              ? glm::vec4(glm::unpackHalf2x16(words.y), glm::unpackHalf2x16(words.z))
              : glm::round(glm::unpackUnorm4x8(words.y) * 255.0F),
          words.x >> 8, static_cast<std::uint8_t>(words.x)};
}

Outcome outcome_of(std::uint32_t code) {
  switch (code) {
    case layout::kPassed: return Outcome::Passed;
    case layout::kStencilFailed: return Outcome::StencilFailed;
    case layout::kDepthFailed: return Outcome::DepthFailed;
    default: return Outcome::Discarded;
  }
}

}  // namespace

std::vector<FragmentRecord> read_history(std::span<const LoggedStep> steps, const RunPlan& plan,
                                         ColorFormat format) {
  std::vector<FragmentRecord> history;
  for (const auto& [fragment, before, after] : steps) {
    const PlannedDraw& planned = plan.draws[fragment.draw()];
    const Outcome outcome = outcome_of(fragment.outcome());
    const bool shaded =
        needs_shading(*planned.draw) &&
        (is_late(*planned.draw) || outcome == Outcome::Passed || outcome == Outcome::Discarded);
    const auto slot = fragment.triangle - static_cast<std::uint32_t>(planned.first_triangle);
    history.push_back({fragment.draw(),
                       planned.amplification.sources_of({slot, slot + 1}).primitives.first,
                       (fragment.facts & layout::kOwnerFront) != 0, outcome, fragment.depth,
                       shaded ? std::optional(fragment.source) : std::nullopt,
                       unpack(before, format), unpack(after, format)});
    FragmentRecord& record = history.back();
    record.instance = record.primitive / planned.draw->mesh->primitive_count();
    record.primitive %= planned.draw->mesh->primitive_count();
    if (plan.runs[planned.run].features.samples > 1)
      record.sample = fragment.facts >> layout::kLogSampleShift;
  }
  return history;
}

}  // namespace impasto::pipeline
