// Making an OpenGL 4.5 context: the one file that knows about EGL and GLFW.
#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace impasto::gl {

class Surface {
 public:
  virtual ~Surface() = default;
  virtual void make_current() = 0;
};

/// Gives a current context with its functions loaded, or null.
using SurfaceFactory = std::function<std::unique_ptr<Surface>(bool debug)>;

/// One for each of EGL's devices, GPUs first. They need no display.
std::vector<SurfaceFactory> headless_factories();

/// A hidden window, for systems without EGL.
SurfaceFactory window_factory();

}  // namespace impasto::gl
