#include "gl_parallel.h"

#include <glad/gl.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace impasto::gl {

void run_in_parallel(PlatformContext& own, int threads, std::size_t count,
                     const std::function<void(std::size_t)>& task) {
  // A kernel that the driver has in its cache is ready sooner than this.
  constexpr std::chrono::milliseconds kSlow{100};
  std::atomic<std::size_t> next = 0;
  const auto take_tasks = [&] {
    for (std::size_t i = next++; i < count; i = next++) task(i);
    glFinish();
  };
  std::promise<void> finished;
  const auto help = [&](std::unique_ptr<PlatformContext>& context,
                        const std::shared_future<void>& done) {
    for (std::size_t seen = 0; seen == 0 || seen != next;) {
      seen = next;
      if (seen >= count || done.wait_for(kSlow) == std::future_status::ready) return;
    }
    context = own.share();
    if (!context || !context->make_current()) return;
    take_tasks();
    context->release();
  };

  glFinish();  // The helpers may use whatever this context has made.
  // The contexts outlive the threads: destroying one touches the objects that it shares.
  std::vector<std::unique_ptr<PlatformContext>> contexts(
      std::min<std::size_t>(threads, std::max<std::size_t>(count, 1)) - 1);
  std::vector<std::jthread> helpers;
  helpers.reserve(contexts.size());
  const std::shared_future<void> done = finished.get_future();
  for (std::unique_ptr<PlatformContext>& context : contexts)
    helpers.emplace_back(help, std::ref(context), done);
  take_tasks();
  finished.set_value();
}

}  // namespace impasto::gl
