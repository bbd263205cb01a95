// Writes a set of files whole, or not at all.
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <fstream>
#include <functional>
#include <random>

#include "fail.h"
#include "impasto/report.h"
#include "os_paths.h"
#include "os_process.h"
#include "results_folder.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

constexpr int kTurnMilliseconds = 2000;  // How long a run waits for another to leave the folder.

[[noreturn]] void fail_to_write(const fs::path& path, std::error_code error) {
  fail({utf8(path)}, "cannot write here: " + error.message(), "file");
}

// The files while they are written, under the temporary names NAME.XXXXXXXX.part. The destructor
// removes any that are left. Each is locked, so that a later run can tell those of a live run from
// those of a run that was killed.
class PartFiles {
 public:
  PartFiles(fs::path folder, std::span<const OutputFile> files)
      : folder_(std::move(folder)), files_(files) {
    std::error_code error;
    create_directories(folder_, error);
    if (error) fail_to_write(folder_, error);
    const FileLock turn(folder_, kTurnMilliseconds);
    remove_abandoned();
    for (const OutputFile& file : files_) {
      std::ofstream(part_of(file)).close();
      locks_.emplace_back(part_of(file), 0);
    }
  }
  PartFiles(const PartFiles&) = delete;
  PartFiles& operator=(const PartFiles&) = delete;
  ~PartFiles() {
    std::error_code ignored;
    for (const OutputFile& file : files_) remove(part_of(file), ignored);
  }

  void write(const OutputFile& file) const {
    const fs::path path = folder_ / utf8_path(file.name);
    if (std::error_code ignored; is_directory(path, ignored))
      fail_to_write(path, make_error_code(std::errc::is_a_directory));
    errno = 0;
    std::ofstream stream(part_of(file), std::ios::binary);
    stream.write(file.bytes.data(), static_cast<std::streamsize>(file.bytes.size()));
    stream.close();
    if (!stream) fail_to_write(path, {errno != 0 ? errno : EIO, std::generic_category()});
  }

  void put_in_place(const OutputFile& file) const {
    std::error_code error;
    rename(part_of(file), folder_ / utf8_path(file.name), error);
    if (error) fail_to_write(folder_ / utf8_path(file.name), error);
  }

 private:
  fs::path part_of(const OutputFile& file) const {
    return folder_ / utf8_path(file.name + suffix_);
  }

  // Whether Impasto would have given a file this name. Browsers and other programs leave .part
  // files too.
  bool is_own_part(const fs::path& path) const {
    const std::string number = utf8(path.stem().extension());
    const std::string name = utf8(path.stem().stem());
    return path.extension() == ".part" && number.size() == 9 &&
           number.find_first_not_of("0123456789abcdef", 1) == std::string::npos &&
           (is_result_name(name) || std::ranges::count(files_, name, &OutputFile::name) > 0);
  }

  void remove_abandoned() const {
    std::error_code error;
    for (fs::directory_iterator file(folder_, error), end; file != end; file.increment(error)) {
      if (is_own_part(file->path()) && file->is_regular_file(error) &&
          !FileLock(file->path(), 0).contested())
        remove(file->path(), error);
    }
  }

  const fs::path folder_;
  const std::span<const OutputFile> files_;
  const std::string suffix_ = fmt::format(".{:08x}.part", std::random_device{}());
  std::deque<FileLock> locks_;
};

// No file is renamed until all are written. `make_room` runs just before that, while no other run
// can change the folder.
void write_whole(const fs::path& folder, std::span<const OutputFile> files,
                 const std::function<void()>& make_room) {
  const HeldSignals signals;
  const PartFiles parts(folder, files);
  for (const OutputFile& file : files) {
    parts.write(file);
    if (signals.interrupted())
      fail_to_write(folder / utf8_path(file.name), make_error_code(std::errc::interrupted));
  }
  const FileLock turn(folder, kTurnMilliseconds);
  make_room();
  for (const OutputFile& file : files) parts.put_in_place(file);
}

}  // namespace

void write_files(const fs::path& folder, std::span<const OutputFile> files) {
  write_whole(folder, files, [] {});
}

void write_results(const fs::path& folder, std::vector<OutputFile> files, const FileLog& inputs) {
  {
    const FileLock turn(folder, kTurnMilliseconds);
    check_replaceable(folder, files, inputs);
  }
  files.push_back(record_of(folder, files));
  // The record goes into place first, so that it lists whatever a killed run had put in place.
  std::swap(files.front(), files.back());
  write_whole(folder, files, [&] { remove_earlier_results(folder, files, inputs); });
}

}  // namespace impasto
