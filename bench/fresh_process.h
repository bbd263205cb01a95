// Measures an action in a new process, so that it pays for fresh memory and has a peak of its own.
#pragma once

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "stopwatch.h"

namespace impasto::bench {

struct Cost {
  double ms, mib;
};

/// The action returns whether its result is right.
inline Cost in_new_process(const std::function<bool()>& action) {
  std::fflush(stdout);
  Stopwatch watch;
  const pid_t child = fork();
  if (child == 0) [&]() noexcept { _exit(action() ? 0 : 1); }();
  int status = 1;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0)
    throw std::runtime_error("a run failed");
  return {watch.lap_ms(), static_cast<double>(usage.ru_maxrss) / 1024};
}

inline Cost median(std::vector<Cost> costs) {
  std::ranges::sort(costs, {}, &Cost::ms);
  return costs[costs.size() / 2];
}

}  // namespace impasto::bench
