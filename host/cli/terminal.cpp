#include "terminal.h"

#include <fmt/core.h>

#include <array>

#include "os_environment.h"

namespace impasto::cli {
namespace {

constexpr std::size_t kBarWidth = 30, kLineWidth = 72;

// Paints the severity, which is what `to_string` puts between the place and the message.
std::string colored(const Diagnostic& diagnostic) {
  constexpr std::array kColors = {36, 35, 31};  // Cyan, magenta and red, as compilers have them.
  std::string text = to_string(diagnostic);
  const std::string head = to_string({diagnostic.severity, diagnostic.where});
  const std::size_t end = head.size() - 1;
  text.insert(end, "\33[0m");
  return text.insert(
      head.rfind(' ', end - 1) + 1,
      fmt::format("\33[1;{}m", kColors.at(static_cast<std::size_t>(diagnostic.severity))));
}

}  // namespace

void print(const Diagnostics& diagnostics) {
  const bool color =
      errors_go_to_a_terminal() && environment_variable("NO_COLOR").value_or("").empty();
  for (const Diagnostic& diagnostic : diagnostics)
    std::fprintf(stderr, "%s\n", (color ? colored(diagnostic) : to_string(diagnostic)).c_str());
}

ProgressBar::~ProgressBar() { rub_out(); }

void ProgressBar::rub_out() {
  if (shown_) std::fprintf(stderr, "\r%*s\r", static_cast<int>(kLineWidth), "");
  shown_ = false;
}

Progress ProgressBar::listener() {
  if (!errors_go_to_a_terminal()) return {};
  return [this](std::string_view what, std::size_t done, std::size_t steps) {
    if (done == steps) return rub_out();
    const std::string line =
        fmt::format("[{:<{}}] {}/{} {}", std::string(kBarWidth * done / steps, '#'), kBarWidth,
                    done, steps, what);
    fmt::print(stderr, "\r{:<{}}", line, kLineWidth);
    shown_ = true;
  };
}

}  // namespace impasto::cli
