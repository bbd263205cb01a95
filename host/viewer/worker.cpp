#include "worker.h"

#include <utility>

namespace impasto::viewer {
namespace {

using namespace std::chrono_literals;

constexpr const char* kLoading = "Loading, and compiling shaders";

// Runs the work, and returns the message of what it threw; empty if it threw nothing.
std::string attempt(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const Error& error) {
    return error.what();
  } catch (const std::bad_alloc&) {
    return "impasto: error: out of memory";
  } catch (const std::exception& error) {
    return std::string("impasto: error: ") + error.what();
  }
}

}  // namespace

Worker::Worker(Options options, std::function<void()> wake)
    : options_(std::move(options)), wake_(std::move(wake)) {
  status_.activity = kLoading;
  thread_ = std::thread([this] {
    try {
      serve();
    } catch (...) {
      publish([&] { fatal_ = std::current_exception(); });
      news_.notify_all();
    }
  });
  std::unique_lock lock(mutex_);
  news_.wait(lock, [&] { return opened_ || fatal_; });
}

Worker::~Worker() { stop(); }

void Worker::stop() {
  publish([&] { stopping_ = true; });
  news_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void Worker::ask(const Request& request) {
  const std::lock_guard lock(mutex_);
  request_ = request;
  asked_ = true;
  status_.caught_up = false;
  news_.notify_one();
}

void Worker::save(Export what, const Request& request) {
  const std::lock_guard lock(mutex_);
  saves_.emplace_back(what, request);
  news_.notify_one();
}

Status Worker::status() {
  const std::lock_guard lock(mutex_);
  if (fatal_) std::rethrow_exception(fatal_);
  Status copy = status_;
  status_.exports.clear();
  return copy;
}

void Worker::publish(const std::function<void()>& change) {
  {
    const std::lock_guard lock(mutex_);
    change();
  }
  wake_();
}

void Worker::reload(ViewModel& model) {
  publish([&] { status_.activity = kLoading; });
  const std::string error = attempt([&] { model.reload(); });
  publish([&] { status_.load_error = error; });
}

void Worker::answer(ViewModel& model, const Request& request) {
  publish([&] { status_.activity = "Drawing; a new shader or state first compiles its kernels"; });
  const std::string error = attempt([&] {
    if (!model.document().loaded()) return;
    Shown shown = model.show(request);
    bool latest = false;
    publish([&] {
      status_.shown = std::make_shared<Shown>(shown);
      status_.draw_error.clear();
      status_.caught_up = latest = !asked_;
    });
    if (!latest || request.draft) return;
    if (request.pixel)
      publish([&] { status_.activity = "Tracing the pixel; each shader first compiles a kernel"; });
    model.annotate(shown);
    publish([&] { status_.shown = std::make_shared<Shown>(std::move(shown)); });
  });
  publish([&] {
    status_.draw_error = error;
    status_.caught_up = !asked_;
  });
}

void Worker::write(ViewModel& model, Export what, const Request& request) {
  publish([&] { status_.activity = "Exporting"; });
  std::filesystem::path file;
  const std::string error =
      model.document().loaded()
          ? attempt([&] { file = model.save(what, request); })
          : "impasto: error: nothing has loaded, so there is nothing to export";
  if (error.empty() && what == Export::Scene) autosave_.exported(request.setup);
  publish([&] {
    if (error.empty()) {
      status_.exports.emplace_back(file);
    } else {
      status_.exports.emplace_back(error);
    }
  });
}

// Updates the autosave. A failure is reported when it first happens, and once more on closing, with
// the latest edits.
void Worker::keep_edits(const ViewModel& model, const Setup& setup, bool closing) {
  if (!model.document().loaded()) return;
  const std::string error = attempt([&] { autosave_.update(model.document(), setup); });
  const bool told = std::exchange(autosave_fails_, !error.empty());
  publish([&] {
    if (!error.empty() && (closing || !told)) status_.exports.emplace_back(error);
    if (error.empty() && closing && autosave_.file())
      status_.exports.emplace_back(*autosave_.file());
  });
}

void Worker::serve() {
  Renderer renderer(options_.renderer);
  ViewModel model(options_, renderer);
  publish([&] {
    status_.device = renderer.device().renderer;
    opened_ = true;
  });
  news_.notify_all();
  std::optional<int> reloads;
  Clock::time_point next_look;
  for (bool stopping = false; !stopping;) {
    std::unique_lock lock(mutex_);
    news_.wait_until(lock, next_look, [&] { return asked_ || stopping_ || !saves_.empty(); });
    const Request request = request_;
    const auto saves = std::exchange(saves_, {});
    bool draw = std::exchange(asked_, false);
    stopping = stopping_;
    lock.unlock();
    if (stopping && saves.empty()) return keep_edits(model, request.setup, true);

    bool stale = false;
    if (const Clock::time_point start = Clock::now(); start >= next_look || !saves.empty()) {
      stale = model.document().stale();
      // Polling takes at most a fiftieth of the time, so a project of thousands of files is polled
      // less often.
      next_look = start + std::max<Clock::duration>(200ms, 50 * (Clock::now() - start));
    }
    if (stale) std::this_thread::sleep_for(50ms);  // Editors save in several steps.
    if (stale || reloads != request.reloads) {
      reloads = request.reloads;
      reload(model);
      draw = true;
    }
    for (const auto& [what, its_request] : saves) write(model, what, its_request);
    // Autosave before drawing, which may take long enough for the user to give up on it.
    if (stopping || !saves.empty() || (draw && !request.draft))
      keep_edits(model, request.setup, stopping);
    if (draw && !stopping) answer(model, request);
    if (draw || !saves.empty()) publish([&] { status_.activity.clear(); });
  }
}

}  // namespace impasto::viewer
