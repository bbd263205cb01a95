// Shares slow OpenGL work, such as compiling, between a context and helpers on other threads.
#pragma once

#include "gl_platform.h"

namespace impasto::gl {

/// Calls `task` once with each number below `count`, on up to `threads` threads. The calling thread
/// takes part, with `own` current; the others have contexts that share its objects. Those start
/// only once a task has proved slow. A task must not throw.
void run_in_parallel(PlatformContext& own, int threads, std::size_t count,
                     const std::function<void(std::size_t)>& task);

}  // namespace impasto::gl
