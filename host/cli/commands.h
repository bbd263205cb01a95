// The subcommands of `impasto`, and their parsed arguments. docs/commands.md describes each.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "impasto/report.h"

namespace impasto::cli {

/// The process's exit status. A verdict is that of a budget, `compare`, `check` or `selftest`.
enum Status { kDone = 0, kVerdictFailed = 1, kBadInput = 2, kNoDevice = 3 };

/// The options of all the commands together; each command reads only its own.
struct Arguments {
  std::string input;
  std::vector<std::string> files;  ///< For `check` and `diff`, in place of `input`.
  std::string output = "out";
  LoadOptions load;
  RenderOptions render;
  RendererOptions renderer;
  bool raw = false, json = false, exact = false, tune = false;
  int timed_frames = 15;
  std::optional<std::size_t> until_draw;
  glm::ivec2 pixel{0};
  Counter counter = Counter::Shaded;

  // For `analyze`.
  ReportOptions report;
  std::optional<std::string> object;
  std::vector<float> times;  ///< The seconds that `--frames` names; empty without it.
  std::vector<Limit> budgets;
  bool counts_only = false, time_native = false, allow_incomplete = false;
};

/// Each prints its result, and throws `Error`.
Status render(const Arguments& arguments);
Status analyze(const Arguments& arguments);
Status compare(const Arguments& arguments);
Status pixel(const Arguments& arguments);
Status diff(const Arguments& arguments);
Status bench(const Arguments& arguments);
Status check(const Arguments& arguments);
Status view(const Arguments& arguments);
Status self_test(const Arguments& arguments);
Status info(const Arguments& arguments);

}  // namespace impasto::cli
