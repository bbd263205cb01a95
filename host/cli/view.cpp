// The `view` command: opens the viewer, and prints what it exports and what fails.
#include <fmt/core.h>

#include "commands.h"
#include "os_paths.h"
#include "viewer.h"

namespace impasto::cli {

Status view(const Arguments& arguments) {
  viewer::run({.input = utf8_path(arguments.input),
               .output = utf8_path(arguments.output),
               .load = arguments.load,
               .merge = arguments.render.merge,
               .renderer = arguments.renderer,
               .wrote =
                   [](const std::filesystem::path& file) {
                     fmt::print("Wrote {}\n", utf8(file));
                     std::fflush(stdout);
                   },
               .failed = [](const std::string& error) { fmt::print(stderr, "{}\n", error); }});
  return kDone;
}

}  // namespace impasto::cli
