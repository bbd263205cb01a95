#include <fmt/core.h>

#include "commands.h"
#include "viewer.h"

namespace impasto::cli {

Status view(const Arguments& arguments) {
  viewer::run({.input = arguments.input,
               .output = arguments.output,
               .load = arguments.load,
               .merge = arguments.render.merge,
               .renderer = arguments.renderer,
               .wrote =
                   [](const std::filesystem::path& file) {
                     fmt::print("Wrote {}\n", file.string());
                     std::fflush(stdout);
                   },
               .failed = [](const std::string& error) { fmt::print(stderr, "{}\n", error); }});
  return kDone;
}

}  // namespace impasto::cli
