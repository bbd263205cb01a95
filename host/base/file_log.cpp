#include "file_log.h"

#include <algorithm>

namespace impasto {
namespace {

thread_local FileLog* recorded = nullptr;  // The log that this thread is recording into, if any.

// The file's modification time and size; empty if it is missing, so its creation is a change too.
FileLog::Stamp stamp_of(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = file_size(file, error);
  if (error) return {};
  return std::pair{last_write_time(file, error), size};
}

}  // namespace

FileLog::Recording::Recording(FileLog& log) : outer_(std::exchange(recorded, &log)) {}
FileLog::Recording::~Recording() { recorded = outer_; }

void FileLog::add(const std::filesystem::path& file) {
  if (const auto [entry, is_new] = files_.try_emplace(file); is_new) entry->second = stamp_of(file);
}

bool FileLog::stale() const {
  return std::ranges::any_of(files_,
                             [](const auto& file) { return stamp_of(file.first) != file.second; });
}

void log_file(const std::filesystem::path& file) {
  if (recorded != nullptr) recorded->add(file);
}

}  // namespace impasto
