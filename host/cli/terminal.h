// What the command shows besides its results.
#pragma once

#include "impasto/explain.h"

namespace impasto::cli {

/// To standard error, in colour if that is a terminal and NO_COLOR is not set.
void print(const Diagnostics& diagnostics);

/// A bar on standard error, if that is a terminal. It is rubbed out after the last step, or when
/// this goes.
class ProgressBar {
 public:
  ProgressBar() = default;
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  Progress listener();

 private:
  void rub_out();

  bool shown_ = false;
};

}  // namespace impasto::cli
