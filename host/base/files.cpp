#include "files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "fail.h"
#include "file_log.h"
#include "os_paths.h"
#include "text.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void fail_to_read(const fs::path& path, const SourceLocation& named_at,
                               const std::string& cause, std::string hint = {}) {
  if (named_at.file.empty()) {
    fail({utf8(path)}, "cannot read this file: " + cause, "file", std::move(hint));
  }
  fail(named_at, fmt::format("cannot read '{}': {}", utf8(path), cause), "file", std::move(hint));
}

std::string read_limited(const fs::path& path, const SourceLocation& named_at,
                         std::uint64_t limit) {
  log_file(path);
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
  if (bytes.starts_with("version https://git-lfs")) {
    fail_to_read(path, named_at, "it is a Git LFS pointer, and not the file itself",
                 "run 'git lfs pull'");
  }
  return bytes;
}

// Converts UTF-16 with a byte-order mark to UTF-8. It goes through `fs::path`, which is where the
// standard library offers this conversion.
std::string from_utf16(std::string_view bytes, const std::string& file) {
  const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;  // Which byte of a pair is the high one.
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2)
    units += static_cast<char16_t>(byte(i + high) << 8 | byte(i + 1 - high));
  try {
    const std::u8string text = fs::path(units).u8string();
    return {text.begin(), text.end()};
  } catch (const fs::filesystem_error&) {
    fail({file}, "this file is marked as UTF-16, but is damaged", "file", "save it as UTF-8");
  }
}

// The entry of `folder` whose name matches `name` in any letter case. If several match, the one
// that sorts first is taken, so that the result does not depend on the directory's order.
std::optional<fs::path> find_namesake(const fs::path& folder, const fs::path& name) {
  const std::string wanted = fold_name(utf8(name));
  std::optional<fs::path> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
       entry != fs::directory_iterator(); entry.increment(error)) {
    const fs::path other = entry->path().filename();
    if (fold_name(utf8(other)) == wanted && (!found || other < *found)) found = other;
  }
  return found;
}

}  // namespace

std::string read_bytes(const fs::path& path, const SourceLocation& named_at) {
  return read_limited(path, named_at, limits::kMaxFileBytes);
}

std::string read_text(const fs::path& path, const SourceLocation& named_at, std::uint64_t limit) {
  return decode_text(read_limited(path, named_at, limit), utf8(path));
}

std::string decode_text(std::string bytes, const std::string& file) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    bytes = from_utf16(bytes, file);
  std::size_t first = 0;  // A file that was converted twice has two byte-order marks.
  while (bytes.compare(first, 3, "\xEF\xBB\xBF") == 0) first += 3;
  std::size_t size = 0;
  for (std::size_t i = first; i < bytes.size(); ++i) {
    if (bytes[i] != '\r' || bytes[i + 1] != '\n')
      bytes[size++] = bytes[i] == '\r' ? '\n' : bytes[i];
  }
  bytes.resize(size);
  return bytes;
}

void check_nesting(std::string_view text, const std::string& file) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quoted) {
      quoted = c != '"' && c != '\n';
      i += c == '\\' ? 1 : 0;
    } else if (c == '"') {
      quoted = true;
    } else if (c == '#' && (i == 0 || is_space(text[i - 1]))) {
      i = std::min(text.find('\n', i), text.size());
    } else if (c == ']' || c == '}') {
      depth = std::max(depth - 1, 0);
    } else if ((c == '[' || c == '{') && ++depth > limits::kMaxNesting) {
      fail({file, line_at(text, i)},
           fmt::format("this is nested too deeply; the limit is {}", limits::kMaxNesting), "limit");
    }
  }
}

fs::path resolve_path(const fs::path& folder, std::string_view written) {
  constexpr std::size_t kLongestPath = 4096;
  std::string forward(written.substr(0, kLongestPath));
  std::ranges::replace(forward, '\\', '/');
  fs::path path = folder;
  for (const fs::path& part : utf8_path(forward)) {
    std::error_code error;
    path /= fs::exists(path / part, error) ? part : find_namesake(path, part).value_or(part);
  }
  log_file(path);
  return path;
}

std::string extension_of(const fs::path& path) { return lower(utf8(path.extension())); }

std::optional<std::string_view> find_embedded(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (same_letters(file.name, name)) return file.bytes;
  }
  return {};
}

}  // namespace impasto
