#include "os_environment.h"

#include <cstdio>
#include <cstdlib>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "os_paths.h"

namespace impasto {

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return {};
  return value;
}

std::filesystem::path user_cache_folder() {
  const auto folder_in = [](const char* variable) {
    return utf8_path(environment_variable(variable).value_or(""));
  };
  for (const char* variable : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) {
    if (!folder_in(variable).empty()) return folder_in(variable);
  }
  return folder_in("HOME").empty() ? std::filesystem::path() : folder_in("HOME") / ".cache";
}

std::filesystem::path own_executable() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

bool errors_go_to_a_terminal() {
  return isatty(fileno(stderr)) != 0 && environment_variable("TERM") != "dumb";
}

}  // namespace impasto
