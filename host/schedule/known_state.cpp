#include "known_state.h"

#include "layout.h"
#include "tables.h"

namespace impasto::pipeline {
namespace {

// On fewer pixels, a frame is over before a kernel of its own could pay.
constexpr std::uint64_t kLeastArea = 1U << 18;

// The fields of each state word, as masks. A field is known whole or not at all.
constexpr std::array<std::array<std::uint32_t, 4>, 4> kFields = {
    {{7, layout::kDepthWrite, layout::kNeedsShading, 15U << layout::kColorMaskShift},
     {~0U},
     {7, 7U << layout::kStencilFailed, 7U << layout::kDepthFailed, 7U << layout::kPassed},
     {0xffU, 0xff00U, 0xff0000U}}};

void merge(std::optional<KnownState>& known, const Row& state) {
  const bool first = !known;
  if (first) known.emplace();
  for (int word = 0; word < 4; ++word) {
    std::uint32_t &mask = known->masks.at(word), &bits = known->bits.at(word);
    if (first) bits = state[word];
    for (const std::uint32_t field : kFields.at(word)) {
      if (first) mask |= field;
      if (((bits ^ state[word]) & field) != 0) mask &= ~field;
    }
    bits &= mask;
  }
}

}  // namespace

void compile_state_in(RunPlan& plan) {
  std::map<KernelKey, std::optional<KnownState>> by_kernel;
  std::vector<std::pair<Run*, const std::optional<KnownState>*>> chosen;
  for (Run& run : plan.runs) {
    if (!run.bins() || run.box.area() < kLeastArea) continue;
    KernelKey key{.features = run.features};
    if (run.method == Method::Ordered && !run.materials.empty())
      key.program = plan.materials[run.materials[0]].program;
    std::optional<KnownState>& known = by_kernel[key];
    for (std::uint32_t draw = run.first_draw; draw < run.end_draw; ++draw) {
      Row state = state_row(plan.draws[draw]);
      merge(known, state);
      state.z >>= layout::kBackFaceShift;
      merge(known, state);
    }
    chosen.emplace_back(&run, &known);
  }
  for (const auto& [run, known] : chosen) run->features.known_state = known->value_or(KnownState{});
}

}  // namespace impasto::pipeline
