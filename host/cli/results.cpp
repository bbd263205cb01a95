#include "results.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "os_paths.h"

namespace impasto::cli {

RendererOptions showing_progress(RendererOptions options, ProgressBar& bar) {
  options.progress = bar.listener();
  return options;
}

void finish(const Arguments& arguments, Results results) {
  std::vector<OutputFile>& files = results.files;
  const std::string main_file = utf8(utf8_path(arguments.output) / utf8_path(files.back().name));
  if (arguments.raw) std::ranges::move(raw_arrays(*results.capture), std::back_inserter(files));
  const std::string others = files.size() > 1
                                 ? fmt::format(", and {} more file{} beside it", files.size() - 1,
                                               files.size() > 2 ? "s" : "")
                                 : "";
  write_results(utf8_path(arguments.output), std::move(files), results.inputs);
  print(results.findings);
  fmt::print("{}", arguments.json
                       ? results.json
                       : fmt::format("{}Wrote {}{}\n", results.summary, main_file, others));
}

Status verdict(const Diagnostics& failures) {
  std::fflush(stdout);
  print(failures);
  return failures.empty() ? kDone : kVerdictFailed;
}

}  // namespace impasto::cli
