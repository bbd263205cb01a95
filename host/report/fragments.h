// A pixel's history by fragment and by draw. With several samples, a fragment has a record for
// each.
#pragma once

#include <numeric>
#include <span>

#include "impasto/capture.h"

namespace impasto {

struct Fragment {
  std::span<const FragmentRecord> records;  ///< Within the capture's history.
  Outcome outcome = Outcome::Passed;
};

std::vector<Fragment> fragments_of(const Frame& frame, const Capture& capture);

struct DrawTally {
  std::uint32_t draw = 0;
  std::array<std::uint32_t, 4> outcomes{};  ///< Fragments, by `Outcome`.
  StoredPixel after;                        ///< Its last record.

  std::uint32_t fragments() const { return std::accumulate(outcomes.begin(), outcomes.end(), 0U); }
};

/// In the order of the draws.
std::vector<DrawTally> tally_draws(const Frame& frame, const Capture& capture);

}  // namespace impasto
