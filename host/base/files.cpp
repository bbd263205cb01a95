#include "files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void fail_to_read(const fs::path& path, const SourceLocation& named_at,
                               const std::string& cause, std::string hint = {}) {
  if (named_at.file.empty()) {
    fail({path.string()}, "cannot read this file: " + cause, "file", std::move(hint));
  }
  fail(named_at, fmt::format("cannot read '{}': {}", path.string(), cause), "file",
       std::move(hint));
}

std::string read_limited(const fs::path& path, const SourceLocation& named_at,
                         std::uint64_t limit) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) fail_to_read(path, named_at, error.message());
  if (size > limit) {
    fail_to_read(path, named_at, fmt::format("it is over the limit of {} MiB", (limit + 1) >> 20));
  }
  std::string bytes(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    fail_to_read(path, named_at, last_error());
  }
  return bytes;
}

}  // namespace

std::string read_bytes(const fs::path& path, const SourceLocation& named_at) {
  return read_limited(path, named_at, limits::kMaxFileBytes);
}

std::string read_text(const fs::path& path, const SourceLocation& named_at, std::uint64_t limit) {
  const std::string bytes = read_limited(path, named_at, limit);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    fail_to_read(path, named_at, "it is UTF-16 text", "save it as UTF-8");
  }
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t i = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < bytes.size(); ++i) {
    if (bytes[i] != '\r') {
      text += bytes[i];
    } else if (bytes[i + 1] != '\n') {
      text += '\n';
    }
  }
  return text;
}

fs::path resolve_path(const fs::path& folder, std::string_view written) {
  std::string forward(written);
  std::ranges::replace(forward, '\\', '/');
  fs::path path = folder;
  for (const fs::path& part : fs::path(forward)) {
    std::error_code error;
    fs::path next = path / part;
    if (!fs::exists(next, error)) {
      for (const auto& entry : fs::directory_iterator(path.empty() ? "." : path, error)) {
        const fs::path name = entry.path().filename();
        if (same_letters(name.string(), part.string())) next = path / name;
      }
    }
    path = next;
  }
  return path;
}

std::string extension_of(const fs::path& path) { return lower(path.extension().string()); }

std::optional<std::string_view> find_embedded(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (same_letters(file.name, name)) return file.bytes;
  }
  return {};
}

}  // namespace impasto
