// Records which files loading or planning a scene depends on, so that a tool can repeat the work
// when one of them is saved.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

namespace impasto {

class FileLog {
 public:
  /// While a recording lives, its log gets each file that the library reads on this thread, or
  /// looks for and does not find, whether or not the work then fails. If recordings are nested,
  /// only the innermost gets the files. The log must outlive the recording.
  class Recording {
   public:
    explicit Recording(FileLog& log);
    ~Recording();
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

   private:
    FileLog* outer_;
  };

  /// Notes the file's present time and size, unless the log has the file already.
  void add(const std::filesystem::path& file);
  /// Whether any file has changed, come or gone since it was first noted.
  bool stale() const;

  /// A file's time and size; nothing if it is missing.
  using Stamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
  const std::map<std::filesystem::path, Stamp>& files() const { return files_; }

 private:
  std::map<std::filesystem::path, Stamp> files_;
};

}  // namespace impasto
