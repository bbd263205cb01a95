// Measures the wall-clock time of consecutive steps.
#pragma once

#include <chrono>
#include <utility>

namespace impasto {

class Stopwatch {
 public:
  /// Milliseconds since the last call, or since construction for the first call.
  double lap_ms() {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double, std::milli>(now - std::exchange(last_, now)).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace impasto
