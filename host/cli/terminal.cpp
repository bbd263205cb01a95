#include "terminal.h"

#include <fmt/core.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace impasto::cli {
namespace {

constexpr std::size_t kBarWidth = 30, kLineWidth = 72;

}  // namespace

void print(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics)
    fmt::print(stderr, "{}\n", to_string(diagnostic));
}

ProgressBar::~ProgressBar() {
  if (shown_) std::fprintf(stderr, "\r%*s\r", static_cast<int>(kLineWidth), "");
}

Progress ProgressBar::listener() {
  if (isatty(fileno(stderr)) == 0) return {};
  return [this](std::string_view what, std::size_t done, std::size_t steps) {
    const std::string line =
        fmt::format("[{:<{}}] {}/{} {}", std::string(kBarWidth * done / steps, '#'), kBarWidth,
                    done, steps, what);
    fmt::print(stderr, "\r{:<{}}", line, kLineWidth);
    shown_ = true;
  };
}

}  // namespace impasto::cli
