// Writes a set of files whole, or not at all.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <random>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

#include "fail.h"
#include "impasto/report.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

#ifndef _WIN32

// While it lives, signals that would end the process wait. They arrive once the folder is in order.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGXFSZ);
    for (const int signal : kInterrupts) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() {
    if (waits(SIGXFSZ)) {  // The write has failed too, and gives the better message.
      sigset_t too_large;
      sigemptyset(&too_large);
      sigaddset(&too_large, SIGXFSZ);
      int taken = 0;
      sigwait(&too_large, &taken);
    }
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

  bool interrupted() const { return std::ranges::any_of(kInterrupts, waits); }

 private:
  static constexpr std::array kInterrupts = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

  static bool waits(int signal) {
    sigset_t pending;
    sigpending(&pending);
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    return sigismember(&pending, signal) == 1 && action.sa_handler != SIG_IGN;
  }

  sigset_t before_{};
};

// Two runs take turns, so that the folder never holds some files of each. It does not wait for
// ever: the holder may be a user's `flock`, around this very run.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder) : file_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    constexpr int kMilliseconds = 2000;
    for (int i = 0; i < kMilliseconds; ++i) {
      if (flock(file_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) break;
      usleep(1000);
    }
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(file_); }

 private:
  int file_;
};

#else

struct HeldSignals {
  bool interrupted() const { return false; }
};
struct FolderLock {
  explicit FolderLock(const fs::path&) {}
};

#endif

std::error_code write_file(const fs::path& path, const std::string& bytes) {
  errno = 0;
  std::ofstream stream(path, std::ios::binary);
  stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  stream.close();
  return {stream ? 0 : errno != 0 ? errno : EIO, std::generic_category()};
}

}  // namespace

// Every file is written under another name first, and none is renamed until all are there.
void write_files(const fs::path& folder, std::span<const OutputFile> files) {
  const HeldSignals signals;
  const std::string suffix = fmt::format(".{:08x}.part", std::random_device{}());
  std::error_code error;
  std::error_code ignored;
  fs::path culprit = folder;
  create_directories(folder, error);
  for (std::size_t i = 0; i < files.size() && !error; ++i) {
    culprit = folder / files[i].name;
    error = is_directory(culprit, ignored)
                ? make_error_code(std::errc::is_a_directory)
                : write_file(folder / (files[i].name + suffix), files[i].bytes);
    if (!error && signals.interrupted()) error = make_error_code(std::errc::interrupted);
  }
  const FolderLock lock(folder);
  for (const OutputFile& file : files) {
    const fs::path partial = folder / (file.name + suffix);
    if (!error) rename(partial, culprit = folder / file.name, error);
    if (error) remove(partial, ignored);
  }
  if (error) fail({culprit.string()}, "cannot write here: " + error.message(), "file");
}

}  // namespace impasto
