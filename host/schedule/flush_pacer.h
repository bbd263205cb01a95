// Decides when to flush. Some systems time all that a driver submits together, and reset the GPU if
// that is too long, so the bound on one dispatch's work must hold for each submission too.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arguments.h"

namespace impasto::pipeline {

class FlushPacer {
 public:
  /// Takes the status words of a whole frame, which say what each batch and chunk really costs.
  /// Until then, each is assumed to use all the work that it is allowed.
  void learn(std::span<const std::uint32_t> status) {
    measured_.assign(status.begin(), status.end());
  }

  /// Call it when nothing is waiting to be submitted.
  void restart() {
    current_.reset();
    unflushed_work_ = 0;
  }

  /// Call it before each launch. The launches of one batch or chunk share a status block and its
  /// bound, so only the first of them can need a flush.
  bool must_flush_before(const layout::Work& next) {
    if (next.most_work == 0 || next.status == current_) return false;
    current_ = next.status;
    const std::uint32_t work =
        measured_.empty() ? next.most_work : measured_[next.status + layout::kStatusWork];
    unflushed_work_ += work;
    if (unflushed_work_ <= next.most_work) return false;
    unflushed_work_ = work;
    return true;
  }

 private:
  std::vector<std::uint32_t> measured_;
  std::optional<std::uint32_t> current_;  ///< The status block of the last launch with a bound.
  std::uint64_t unflushed_work_ = 0;
};

}  // namespace impasto::pipeline
