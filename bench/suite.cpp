#include "suite.h"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <regex>

namespace impasto::bench {
namespace {

bool is_selected(const std::string& name) {
  const std::string filter = benchmark::GetBenchmarkFilter();
  if (filter.empty() || filter == "all") return true;
  const bool negated = filter[0] == '-';
  return negated !=
         std::regex_search(name + "/iterations:1/manual_time",
                           std::regex(filter.substr(negated ? 1 : 0), std::regex::extended));
}

std::string verdict(const Row& row) {
  std::string text;
  for (const auto& [figure, limit] : row.limits) {
    text += fmt::format("{}{} {} {}", text.empty() ? "" : "; ", figure,
                        row.figures.at(figure) <= limit ? "meets" : "MISSES", limit);
  }
  return text;
}

}  // namespace

void Suite::add(const std::string& group, const std::vector<std::string>& names,
                const std::function<Rows(const std::vector<std::string>&)>& measure) {
  const std::string prefix = group + '/';
  std::vector<std::string> selected;
  for (const std::string& name : names) {
    if (is_selected(prefix + name)) selected.push_back(name);
  }
  for (const std::string& name : selected) {
    const auto report = [=, this](benchmark::State& state) {
      if (!measured_.contains(prefix + name)) {
        for (auto& [each, row] : measure(selected)) measured_[prefix + each] = std::move(row);
      }
      const Row& row = reported_[prefix + name] = measured_.at(prefix + name);
      while (state.KeepRunning()) state.SetIterationTime(row.ms / 1000);
      for (const auto& [figure, value] : row.figures) state.counters[figure] = value;
      state.SetLabel(!row.verified ? "UNVERIFIED: the pictures differ"
                     : judge_      ? verdict(row)
                                   : "");
    };
    benchmark::RegisterBenchmark((prefix + name).c_str(), report)
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
}

Rows Suite::run(bool judge) {
  judge_ = judge;
  benchmark::RunSpecifiedBenchmarks();
  return reported_;
}

}  // namespace impasto::bench
