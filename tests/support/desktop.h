// An X display of the test's own, with a pointer, a keyboard, and a screen that can be read.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "impasto/report.h"

namespace impasto::test {

// Asks until the answer is yes. False if a generous time passes first.
bool eventually(const std::function<bool()>& holds);

// A shell command that ends in `exec`. It does not outlive this, or the test's process.
class Process {
 public:
  explicit Process(const std::string& line);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Nothing while it runs; −1 if a signal ended it.
  std::optional<int> status();
  // The processor time of all its threads so far, in the kernel's ticks.
  long ticks() const;

 private:
  pid_t id_;
  std::optional<int> status_;
};

// Xvfb, with no window manager. All throw `std::runtime_error` if a tool fails.
class Desktop {
 public:
  // It keeps its files in `folder`.
  Desktop(std::filesystem::path folder, glm::ivec2 size);

  // What to put before a command, so that it opens here and nowhere else.
  std::string environment() const;
  // Gives what xdotool prints.
  std::string xdotool(const std::string& arguments) const;
  Picture screen() const;

 private:
  std::filesystem::path folder_;
  Process server_;
  std::string display_;
};

}  // namespace impasto::test
