// Chooses the size of drafts: the smaller pictures that are drawn while the user drags or plays, so
// that each arrives in time.
#pragma once

#include <algorithm>
#include <cmath>

namespace impasto::viewer {

class Pacer {
 public:
  /// A software driver starts coarse, and never drafts at full size.
  explicit Pacer(bool software) : least_(software ? 2 : 1), divisor_(software ? 4 : 1) {}

  /// How many times smaller a draft is than a picture whose longer side is `side`.
  int divisor(int side) const { return std::min(divisor_, std::max(side / kLeastSide, 1)); }

  /// Takes the time of the last draft. The divisor moves one step at a time, since a draft that
  /// waited for a kernel to compile says nothing of the next. It goes finer only if the time,
  /// scaled by the extra pixels, would leave a fifth of the budget spare.
  void took(double milliseconds, int side) {
    const int used = divisor(side);
    if (milliseconds > kBudget) {
      divisor_ = std::max(divisor_, used + 1);
    } else if (used > least_ && milliseconds * std::pow(used / (used - 1.0), 2) < kBudget * 0.8) {
      divisor_ = used - 1;
    }
  }

 private:
  static constexpr int kLeastSide = 200;  ///< The fewest pixels on a draft's longer side.
  static constexpr double kBudget = 70;   ///< Milliseconds for one draft.

  int least_, divisor_;
};

}  // namespace impasto::viewer
