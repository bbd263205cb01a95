// Reports the files that loading depends on to a `FileLog`, which can later tell if any has
// changed.
#pragma once

#include "impasto/file_log.h"

namespace impasto {

/// Adds the file to the log that this thread is recording, if there is one.
void log_file(const std::filesystem::path& file);

}  // namespace impasto
