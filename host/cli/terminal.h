// Diagnostics and progress, which go to standard error so that standard output holds only results.
#pragma once

#include "impasto/explain.h"

namespace impasto::cli {

/// To standard error, in colour if that is a terminal and NO_COLOR is not set.
void print(const Diagnostics& diagnostics);

/// A bar on standard error, if that is a terminal. It is rubbed out after the last step, or by the
/// destructor.
class ProgressBar {
 public:
  ProgressBar() = default;
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// A callback that draws this bar, and must not outlive it. Empty if there is no terminal.
  Progress listener();
  /// Makes room for a line of text.
  void rub_out();

 private:
  bool shown_ = false;
};

}  // namespace impasto::cli
