// Making an OpenGL 4.5 context: the one file that knows about EGL and GLFW.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "impasto/renderer.h"

namespace impasto::gl {

/// An OpenGL context from EGL, from a hidden window, or from the caller.
class PlatformContext {
 public:
  virtual ~PlatformContext() = default;
  /// Fails if the thread has a current context of another window system.
  virtual bool make_current() = 0;
  /// A further context with the same objects, for any thread; null if there can be none.
  virtual std::unique_ptr<PlatformContext> share() const { return nullptr; }
  /// Ends a thread's use of a context from `share`.
  virtual void release() {}
};

/// Gives a current context with its functions loaded, or null. It has robust buffer access and
/// reports resets, if the driver can.
using ContextFactory = std::function<std::unique_ptr<PlatformContext>(bool debug)>;

/// A factory for each of EGL's devices, GPUs first. They need no display.
std::vector<ContextFactory> headless_factories();

/// A hidden window, for systems without EGL.
ContextFactory window_factory();

/// Wraps the caller's current context. Null if there is none, or if it lacks OpenGL 4.5.
std::unique_ptr<PlatformContext> borrow_context(GlLoader loader);

}  // namespace impasto::gl
