// Runs the view model on a thread of its own, so that the window responds while shaders and kernels
// compile.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "autosave.h"
#include "view_model.h"

namespace impasto::viewer {

/// Where the worker stands.
struct Status {
  std::shared_ptr<const Shown> shown;  ///< The last good answer; null before the first.
  std::string load_error, draw_error;  ///< Empty if there is none.
  std::string activity;                ///< What the worker is doing; empty at rest.
  std::string device;
  bool caught_up = false;  ///< The latest request has had its picture, or its error.
  /// What each export wrote, or else why not.
  std::vector<std::variant<std::filesystem::path, std::string>> exports;
};

class Worker {
 public:
  /// Starts on a default request. `wake` is called from the worker's thread when the status
  /// changes. The constructor waits for the device to open, because without EGL that calls GLFW,
  /// which only one thread may use at a time.
  Worker(Options options, std::function<void()> wake);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// Takes the place of any request that is still waiting.
  void ask(const Request& request);
  /// Queues an export. None is ever skipped, even if the worker is then destroyed.
  void save(Export what, const Request& request);
  /// The latest status; each export is reported only once. Rethrows any exception that ended the
  /// worker's thread.
  Status status();
  /// Waits for the exports, and ends the thread. The file that keeps any edits which were not
  /// exported counts as one more export.
  void stop();

 private:
  using Clock = std::chrono::steady_clock;

  /// The thread's loop: reloads when a file changes, exports, and answers the latest request.
  void serve();
  void reload(ViewModel& model);
  void answer(ViewModel& model, const Request& request);
  void write(ViewModel& model, Export what, const Request& request);
  void keep_edits(const ViewModel& model, const Setup& setup, bool closing);
  /// Runs `change` under the lock, and then wakes the window.
  void publish(const std::function<void()>& change);

  const Options options_;
  const std::function<void()> wake_;
  Autosave autosave_{options_.output, options_.input};
  bool autosave_fails_ = false;
  std::mutex mutex_;  // For all below.
  std::condition_variable news_;
  Request request_;
  bool opened_ = false, asked_ = true, stopping_ = false;
  std::deque<std::pair<Export, Request>> saves_;
  Status status_;
  std::exception_ptr fatal_;
  std::thread thread_;
};

}  // namespace impasto::viewer
