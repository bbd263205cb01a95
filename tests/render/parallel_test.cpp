// Compiling on several threads.
#include <gmock/gmock.h>

#include <mutex>
#include <set>
#include <thread>

#include "checks.h"
#include "hooks.h"
#include "reference.h"

namespace impasto::test {
namespace {

TEST(ParallelCompiling, SharesSlowKernelsOutAndChangesNoBit) {
  Renderer device({.debug = true, .self_test = false, .compile_threads = 3});
  if (!device.device().software) GTEST_SKIP() << "only a software driver has helpers";
  std::mutex mutex;
  std::set<std::thread::id> threads;
  // The driver may have the kernels in its cache, and then none would be slow.
  const EditedKernels slowed([&](std::string& /*text*/) {
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    const std::scoped_lock lock(mutex);
    threads.insert(std::this_thread::get_id());
  });
  const FlatScene scene{{.width = 64, .height = 64}, {}, {{{cover({1, 0, 0, 1})}}}};
  EXPECT_TRUE(same_pixels(device.render(to_frame(scene)), render_reference(scene)));
  EXPECT_GT(threads.size(), 1U);
}

}  // namespace
}  // namespace impasto::test
