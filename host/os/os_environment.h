// What the process was started with: its variables, and where its messages go.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace impasto {

/// Nothing if the variable is not set. A variable that is set may still be empty.
std::optional<std::string> environment_variable(const char* name);

/// The folder in which this user's programs keep their caches; empty if there is none.
std::filesystem::path user_cache_folder();

/// The running program's own file; empty if the system does not say.
std::filesystem::path own_executable();

/// Whether standard error is a terminal that can show colours and redraw a line.
bool errors_go_to_a_terminal();

}  // namespace impasto
