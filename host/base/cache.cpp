// Each cache entry is one file, named by the digest of its key. Its first line holds a checksum of
// the rest of the file and the key's length; the key and then the value follow.
#include "cache.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <functional>
#include <random>
#include <sstream>
#include <vector>

#include "hash.h"
#include "os_environment.h"
#include "os_paths.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostEntries = 2000;  // For each kind.
constexpr std::size_t kDigestLength = 32;
// The extension of a file still being written.
constexpr const char* kUnfinished = ".impasto-part";

std::string header(std::string_view key, std::string_view body) {
  return fmt::format("{} {}\n", digest_of(body), key.size());
}

// Whether Impasto wrote the file: its name must be the digest of the key stored in it. The cache
// folder may also hold the user's own files, which must never be deleted.
bool is_entry(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string checksum(kDigestLength, '\0');
  std::size_t key_size = 0;
  stream.read(checksum.data(), kDigestLength) >> key_size;
  std::error_code error;
  if (!stream || stream.get() != '\n' || key_size > file_size(file, error) || error) return false;
  std::string key(key_size, '\0');
  return stream.read(key.data(), static_cast<std::streamsize>(key_size)) &&
         file.filename() == digest_of(key);
}

// Once there are too many entries, deletes the oldest until half the limit remains. Also deletes
// the unfinished files that killed runs left behind.
void drop_oldest(const fs::path& folder) {
  const auto abandoned_before = fs::file_time_type::clock::now() - std::chrono::hours(1);
  std::error_code error;
  std::vector<fs::path> files;
  for (fs::directory_iterator file(folder, error), end; file != end; file.increment(error)) {
    const fs::path& path = file->path();
    if (file->is_symlink(error) || !file->is_regular_file(error)) continue;
    if (path.filename().native().size() == kDigestLength) files.push_back(path);
    if (path.extension() == kUnfinished && last_write_time(path, error) < abandoned_before)
      remove(path, error);
  }
  if (files.size() > kMostEntries) std::erase_if(files, std::not_fn(is_entry));
  if (files.size() <= kMostEntries) return;
  std::vector<std::pair<fs::file_time_type, fs::path>> by_age;
  by_age.reserve(files.size());
  for (const fs::path& file : files) by_age.emplace_back(last_write_time(file, error), file);
  std::ranges::sort(by_age);
  by_age.resize(by_age.size() - kMostEntries / 2);
  for (const auto& [time, file] : by_age) remove(file, error);
}

}  // namespace

fs::path cache_folder() {
  if (const std::optional<std::string> own = environment_variable("IMPASTO_CACHE"))
    return utf8_path(*own);
  const fs::path shared = user_cache_folder();
  return shared.empty() ? shared : shared / "impasto";
}

std::optional<std::string> read_cache(std::string_view kind, std::string_view key) {
  const fs::path folder = cache_folder();
  if (folder.empty()) return {};
  std::ifstream stream(folder / kind / digest_of(key), std::ios::binary);
  std::ostringstream whole;
  whole << stream.rdbuf();
  const std::string_view entry = whole.view();
  const std::string_view body = entry.substr(entry.find('\n') + 1);
  if (!entry.starts_with(header(key, body)) || !body.starts_with(key)) return {};
  return std::string(body.substr(key.size()));
}

bool write_cache(std::string_view kind, std::string_view key, std::string_view value) {
  if (cache_folder().empty()) return false;
  const fs::path folder = cache_folder() / kind;
  // Written under a random name and then renamed, so that no reader sees half an entry.
  const fs::path partial = folder / fmt::format("{:08x}{}", std::random_device{}(), kUnfinished);
  const std::string body = std::string(key).append(value);
  std::error_code error;
  create_directories(folder, error);
  drop_oldest(folder);
  std::ofstream stream(partial, std::ios::binary);
  stream << header(key, body) << body;
  stream.close();
  if (stream) rename(partial, folder / digest_of(key), error);
  const bool written = stream && !error;
  if (!written) remove(partial, error);
  return written;
}

}  // namespace impasto
