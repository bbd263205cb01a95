#include "os_process.h"

#ifndef _WIN32

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace impasto {
namespace {

constexpr std::array kInterrupts = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

// Whether the signal is pending, and will not just be ignored once it is unblocked.
bool is_waiting(int signal) {
  sigset_t pending;
  sigpending(&pending);
  struct sigaction action {};
  sigaction(signal, nullptr, &action);
  return sigismember(&pending, signal) == 1 && action.sa_handler != SIG_IGN;
}

}  // namespace

HeldSignals::HeldSignals() {
  sigset_t held;
  sigemptyset(&held);
  sigaddset(&held, SIGXFSZ);
  for (const int signal : kInterrupts) sigaddset(&held, signal);
  pthread_sigmask(SIG_BLOCK, &held, &before_);
}

HeldSignals::~HeldSignals() {
  // Discard a "file too large" signal. The write that raised it has failed too, and gives a better
  // message than the process being killed would.
  if (is_waiting(SIGXFSZ)) {
    sigset_t too_large;
    sigemptyset(&too_large);
    sigaddset(&too_large, SIGXFSZ);
    int taken = 0;
    sigwait(&too_large, &taken);
  }
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

bool HeldSignals::interrupted() const { return std::ranges::any_of(kInterrupts, is_waiting); }

FileLock::FileLock(const std::filesystem::path& path, int milliseconds)
    : file_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  for (int waited = 0;; ++waited) {
    contested_ = flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!contested_ || waited >= milliseconds) break;
    usleep(1000);
  }
}

FileLock::~FileLock() { close(file_); }

}  // namespace impasto

#else

namespace impasto {

HeldSignals::HeldSignals() = default;
HeldSignals::~HeldSignals() = default;
bool HeldSignals::interrupted() const { return false; }
FileLock::FileLock(const std::filesystem::path&, int) {}
FileLock::~FileLock() = default;

}  // namespace impasto

#endif
