// The record has a line for each file: its checksum, a space, and its name.
#include "results_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "fail.h"
#include "hash.h"
#include "os_paths.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRecordName = ".impasto-results";

using Record = std::map<std::string, std::set<std::string>>;  // Checksums, by name.

std::string checksum_of(std::string_view bytes) {
  return fmt::format("{:016x}", hash_bytes(bytes));
}

// A regular file's bytes. Empty for a link, or anything else that Impasto would not have made.
std::string contents_of(const fs::path& file) {
  if (std::error_code error; !is_regular_file(symlink_status(file, error))) return {};
  std::ostringstream whole;
  whole << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(whole).str();
}

Record read_record(const fs::path& folder) {
  Record record;
  std::istringstream lines(contents_of(folder / kRecordName));
  for (std::string checksum, name; std::getline(lines >> checksum >> std::ws, name);) {
    if (utf8_path(name).filename() == utf8_path(name))
      record[name].insert(checksum);  // Never another folder's.
  }
  return record;
}

bool is_among(const fs::path& file, const FileLog& inputs) {
  return std::ranges::any_of(inputs.files(), [&](const auto& input) {
    std::error_code error;
    return equivalent(file, input.first, error);
  });
}

// Results are often copied without their hidden record, so this recognises them by their contents.
// That is proof enough to overwrite a file of the same name, but never to remove one.
bool looks_like_result(const fs::path& file) {
  using namespace std::string_view_literals;
  // NumPy's own files open as Impasto's do, so an array goes by the picture that it came with.
  if (file.extension() == ".npy") return looks_like_result(file.parent_path() / "color.png");
  const std::string bytes = contents_of(file);
  if (file.extension() == ".html")
    return bytes.find("<title>Impasto report</title>") != std::string::npos ||
           bytes.find("<title>Impasto audit</title>") != std::string::npos;
  if (file.extension() == ".xml")
    return bytes.find("<testsuite name=\"impasto audit\"") != std::string::npos;
  if (file.extension() == ".json")
    return bytes.starts_with("{\n  \"version\": ") &&
           bytes.find("\"overdraw\"") != std::string::npos;
  // Impasto's PNGs are eight-bit RGB, with the data straight after the header chunk, and with the
  // zlib header that the encoder always writes.
  constexpr std::size_t kDepthAt = 24, kFirstChunkAt = 37;
  return bytes.size() > kFirstChunkAt && bytes.compare(kDepthAt, 2, "\x08\x02"sv) == 0 &&
         bytes.compare(kFirstChunkAt, 6, "IDAT\x78\x5e"sv) == 0;
}

}  // namespace

bool is_result_name(std::string_view name) {
  constexpr std::array<std::string_view, 14> kStems = {
      "audit",   "item",     "thumbnail", "trimmed",     "steps",  "color",   "depth",
      "stencil", "overdraw", "sorted",    "sort_errors", "frames", "compare", "report"};
  constexpr std::array<std::string_view, 7> kExtensions = {".xml", ".yaml", ".txt", ".png",
                                                           ".npy", ".json", ".html"};
  const std::string_view stem = name.substr(0, name.find('.'));
  return name == kRecordName ||
         (std::ranges::count(kStems, stem) + std::ranges::count(kCounterNames, stem) > 0 &&
          std::ranges::count(kExtensions, name.substr(stem.size())) > 0);
}

OutputFile record_of(const fs::path& folder, std::span<const OutputFile> files) {
  std::set<std::string> lines;
  for (const auto& [name, bytes] : files) {
    lines.insert(fmt::format("{} {}\n", checksum_of(bytes), name));
    if (const std::string earlier = contents_of(folder / utf8_path(name)); !earlier.empty())
      lines.insert(fmt::format("{} {}\n", checksum_of(earlier), name));
  }
  OutputFile record{kRecordName};
  for (const std::string& line : lines) record.bytes += line;
  return record;
}

void check_replaceable(const fs::path& folder, std::span<const OutputFile> files,
                       const FileLog& inputs) {
  const Record record = read_record(folder);
  for (const OutputFile& file : files) {
    const fs::path path = folder / utf8_path(file.name);
    std::error_code error;
    if (!exists(symlink_status(path, error)) || is_directory(path, error)) continue;
    if (is_among(path, inputs)) {
      fail({utf8(path)}, "this file is an input, and a result would overwrite it", "output",
           "nothing was written; choose another folder with -o");
    }
    const auto listed = record.find(file.name);
    if (listed != record.end() ? listed->second.contains(checksum_of(contents_of(path)))
                               : looks_like_result(path))
      continue;
    fail({utf8(path)},
         fmt::format("{}, and a result would overwrite it",
                     listed != record.end() ? "this file has changed since Impasto wrote it"
                                            : "Impasto did not write this file"),
         "output", "nothing was written; move it away, or choose another folder with -o");
  }
}

void remove_results_folder(const fs::path& folder) {
  if (read_record(folder).empty()) return;
  remove_earlier_results(folder, {}, {});
  std::error_code ignored;
  remove(folder / kRecordName, ignored);
  remove(folder, ignored);  // It stays if anything else is in it.
}

void remove_earlier_results(const fs::path& folder, std::span<const OutputFile> files,
                            const FileLog& inputs) {
  for (const auto& [name, checksums] : read_record(folder)) {
    const fs::path path = folder / utf8_path(name);
    std::error_code ignored;
    if (std::ranges::count(files, name, &OutputFile::name) == 0 && !is_among(path, inputs) &&
        checksums.contains(checksum_of(contents_of(path))))
      remove(path, ignored);
  }
}

}  // namespace impasto
