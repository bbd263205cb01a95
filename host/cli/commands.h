// The subcommands of `impasto`, and their parsed arguments. docs/commands.md describes each.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "impasto/study.h"
#include "impasto/trim.h"

namespace impasto::cli {

/// The process's exit status. A verdict is that of a budget, a tolerance, `audit`, `compare`,
/// `check` or `selftest`.
enum Status { kDone = 0, kVerdictFailed = 1, kBadInput = 2, kNoDevice = 3 };

/// The options of all the commands together; each command reads only its own.
struct Arguments {
  std::string input;
  std::vector<std::string> files;  ///< For `check` and `diff`, in place of `input`.
  std::string output = "out";
  bool output_is_given = false;
  LoadOptions load;
  RenderOptions render;
  RendererOptions renderer;
  bool raw = false, json = false, exact = false, tune = false;
  int timed_frames = 15;
  std::optional<std::size_t> until_draw;
  glm::ivec2 pixel{0};
  Counter counter = Counter::Shaded;

  std::optional<std::string> object;
  std::optional<double> tolerance;  ///< In percent.
  bool all_fragments = false;
  TrimOptions trim;

  // For `analyze` and `audit`.
  ReportOptions report;
  FrameTimes frames;
  std::vector<Limit> budgets;
  std::optional<std::string> budget_file, baseline;
  bool counts_only = false, time_native = false, allow_incomplete = false, fresh = false;
};

/// Each prints its result, and throws `Error`.
Status render(const Arguments& arguments);
Status analyze(const Arguments& arguments);
Status trim(const Arguments& arguments);
Status audit(const Arguments& arguments);
Status compare(const Arguments& arguments);
Status pixel(const Arguments& arguments);
Status diff(const Arguments& arguments);
Status bench(const Arguments& arguments);
Status check(const Arguments& arguments);
Status view(const Arguments& arguments);
Status self_test(const Arguments& arguments);
Status info(const Arguments& arguments);

}  // namespace impasto::cli
