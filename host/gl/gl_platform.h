// Making an OpenGL 4.5 context: the one file that knows about EGL and GLFW.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "impasto/renderer.h"

namespace impasto::gl {

class Surface {
 public:
  virtual ~Surface() = default;
  /// Fails if the thread has a current context of another window system.
  virtual bool make_current() = 0;
};

/// Gives a current context with its functions loaded, or null. It has robust buffer access and
/// reports resets, if the driver can.
using SurfaceFactory = std::function<std::unique_ptr<Surface>(bool debug)>;

/// One for each of EGL's devices, GPUs first. They need no display.
std::vector<SurfaceFactory> headless_factories();

/// A hidden window, for systems without EGL.
SurfaceFactory window_factory();

/// The caller's current context, or null if that is none with OpenGL 4.5.
std::unique_ptr<Surface> borrow_surface(GlLoader loader);

}  // namespace impasto::gl
