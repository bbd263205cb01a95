// Signal blocking and file locks, which keep an output folder consistent when this process is
// interrupted or other processes write there too. On Windows they do nothing.
#pragma once

#include <filesystem>

#ifndef _WIN32
#include <csignal>
#endif

namespace impasto {

/// Blocks, on this thread, the signals that ask the process to end. They arrive on destruction.
class HeldSignals {
 public:
  HeldSignals();
  ~HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  /// Whether such a signal is pending, so that the caller can stop at a safe point.
  bool interrupted() const;

 private:
#ifndef _WIN32
  sigset_t before_{};  ///< The signal mask to restore.
#endif
};

/// An advisory lock on a file or a folder. The system releases it even if the process is killed.
class FileLock {
 public:
  /// Gives up after `milliseconds`. Waiting for ever could deadlock, since the holder may be a
  /// `flock` command that the user wrapped around this very run.
  FileLock(const std::filesystem::path& path, int milliseconds);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// Whether the lock was not taken because someone else still held it.
  bool contested() const { return contested_; }

 private:
  int file_ = -1;
  bool contested_ = false;
};

}  // namespace impasto
