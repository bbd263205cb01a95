#include "fragments.h"

#include <algorithm>
#include <set>

#include "draw_rules.h"

namespace impasto {
namespace {

// A fragment fares as the sample that got farthest; docs/msaa.md has the rule.
Outcome outcome_of(const Draw& draw, std::span<const FragmentRecord> samples) {
  using enum Outcome;
  const std::array order = is_late(draw)
                               ? std::array{Passed, DepthFailed, StencilFailed, Discarded}
                               : std::array{Passed, Discarded, DepthFailed, StencilFailed};
  return *std::ranges::find_if(order, [&](Outcome each) {
    return std::ranges::count(samples, each, &FragmentRecord::outcome) > 0;
  });
}

// How many records the first fragment has: those of one primitive, as long as no sample comes
// again.
std::size_t first_fragment_size(std::span<const FragmentRecord> history) {
  const FragmentRecord& first = history[0];
  std::set<std::optional<std::uint8_t>> seen;
  for (const FragmentRecord& next : history) {
    if (next.draw != first.draw || next.primitive != first.primitive ||
        next.instance != first.instance || !seen.insert(next.sample).second)
      break;
  }
  return seen.size();
}

}  // namespace

std::vector<Fragment> fragments_of(const Frame& frame, const Capture& capture) {
  const std::vector<const Draw*> draws = frame.draws();
  std::vector<Fragment> fragments;
  for (std::span rest(capture.history); !rest.empty();) {
    const std::span records = rest.first(first_fragment_size(rest));
    rest = rest.subspan(records.size());
    fragments.push_back({records, outcome_of(*draws.at(records[0].draw), records)});
  }
  return fragments;
}

std::vector<DrawTally> tally_draws(const Frame& frame, const Capture& capture) {
  std::vector<DrawTally> tallies;
  for (const auto& [records, outcome] : fragments_of(frame, capture)) {
    if (tallies.empty() || tallies.back().draw != records[0].draw)
      tallies.push_back({records[0].draw});
    ++tallies.back().outcomes.at(static_cast<std::size_t>(outcome));
    tallies.back().after = records.back().after;
  }
  return tallies;
}

}  // namespace impasto
