// Measurements as rows of Google Benchmark.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace impasto::bench {

struct Row {
  double ms = 0;
  bool verified = true;
  std::map<std::string, double> figures;
  std::map<std::string, double> limits;  ///< The target, for the figures that have one.
};

using Rows = std::map<std::string, Row>;

/// The rows of a group are measured together, so that their ratios come from the same moments.
class Suite {
 public:
  /// `measure` is given the names that --benchmark_filter selects, and gives a row for each.
  void add(const std::string& group, const std::vector<std::string>& names,
           const std::function<Rows(const std::vector<std::string>& selected)>& measure);

  /// The rows that ran, by GROUP/NAME. Without `judge`, none is held against its target.
  Rows run(bool judge);

 private:
  Rows measured_, reported_;
  bool judge_ = false;
};

}  // namespace impasto::bench
