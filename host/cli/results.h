// How a command ends: its files, its messages and its status.
#pragma once

#include "commands.h"
#include "terminal.h"

namespace impasto::cli {

RendererOptions showing_progress(RendererOptions options, ProgressBar& bar);

struct Results {
  std::vector<OutputFile> files;  ///< The summary names the last as the main one.
  const FileLog& inputs;
  Diagnostics findings;
  std::string json, summary;
  const Capture* capture = nullptr;  ///< For `--raw`.
};

/// Writes the files, and prints the findings and then the JSON or the summary.
void finish(const Arguments& arguments, Results results);

/// Prints the failures, after all that standard output has so far.
Status verdict(const Diagnostics& failures);

}  // namespace impasto::cli
