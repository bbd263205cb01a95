// What keeps a folder in order while other processes write to it, or this one is interrupted.
#pragma once

#include <filesystem>

#ifndef _WIN32
#include <csignal>
#endif

namespace impasto {

/// While it lives, signals that would end the process wait.
class HeldSignals {
 public:
  HeldSignals();
  ~HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  /// Whether one is waiting.
  bool interrupted() const;

 private:
#ifndef _WIN32
  sigset_t before_{};
#endif
};

/// An advisory lock on a file or a folder. It ends with its process, however that ends.
class FileLock {
 public:
  /// Gives up after that long: the holder may be a user's `flock`, around this very run.
  FileLock(const std::filesystem::path& path, int milliseconds);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// Whether another lock was in the way.
  bool contested() const { return contested_; }

 private:
  int file_ = -1;
  bool contested_ = false;
};

}  // namespace impasto
