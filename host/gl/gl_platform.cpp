#include "gl_platform.h"

#include <glad/egl.h>
#include <glad/gl.h>
// glad must come first.
#include <GLFW/glfw3.h>

#include <algorithm>
#include <string_view>

namespace impasto::gl {
namespace {

// The display is never terminated: EGL hands the same one to every user in the process.
class EglContext final : public PlatformContext {
 public:
  /// Null if the driver cannot make one with these attributes.
  static std::unique_ptr<PlatformContext> create(EGLDisplay display, std::vector<EGLint> attributes,
                                                 EGLContext shared = EGL_NO_CONTEXT) {
    if (eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return nullptr;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, shared, attributes.data());
    if (context == EGL_NO_CONTEXT) return nullptr;
    return std::make_unique<EglContext>(display, context, std::move(attributes));
  }

  EglContext(EGLDisplay display, EGLContext context, std::vector<EGLint> attributes)
      : display_(display), context_(context), attributes_(std::move(attributes)) {}
  ~EglContext() override {
    if (eglGetCurrentContext() == context_)
      eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
  }
  bool make_current() override {
    return eglGetCurrentContext() == context_ ||
           eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
  }
  std::unique_ptr<PlatformContext> share() const override {
    return create(display_, attributes_, context_);
  }
  void release() override { eglReleaseThread(); }

 private:
  EGLDisplay display_;
  EGLContext context_;
  std::vector<EGLint> attributes_;
};

class WindowContext final : public PlatformContext {
 public:
  explicit WindowContext(GLFWwindow* window) : window_(window) {}
  ~WindowContext() override { glfwDestroyWindow(window_); }
  bool make_current() override {
    glfwMakeContextCurrent(window_);
    return glfwGetCurrentContext() == window_;
  }

 private:
  GLFWwindow* window_;
};

class BorrowedContext final : public PlatformContext {
 public:
  bool make_current() override { return true; }
};

std::unique_ptr<PlatformContext> load_functions(std::unique_ptr<PlatformContext> platform,
                                                GLADloadfunc load) {
  if (!platform->make_current() || gladLoadGL(load) == 0 || GLAD_GL_VERSION_4_5 == 0)
    return nullptr;
  return platform;
}

std::unique_ptr<PlatformContext> open_egl(EGLDeviceEXT device, bool debug) {
  EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
      gladLoaderLoadEGL(display) == 0) {
    return nullptr;
  }
  const auto create = [&](bool robust) {
    std::vector<EGLint> attributes = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5};
    const auto ask = [&](EGLint name, EGLint value) {
      attributes.insert(attributes.end(), {name, value});
    };
    ask(EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    ask(EGL_CONTEXT_OPENGL_DEBUG, debug ? EGL_TRUE : EGL_FALSE);
    if (robust) {
      ask(EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE);
      ask(EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET);
    }
    attributes.push_back(EGL_NONE);
    return EglContext::create(display, std::move(attributes));
  };
  std::unique_ptr<PlatformContext> context = create(true);
  if (!context) context = create(false);
  return context ? load_functions(std::move(context), eglGetProcAddress) : nullptr;
}

std::unique_ptr<PlatformContext> open_window(bool debug) {
  if (glfwInit() == GLFW_FALSE) return nullptr;
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, debug ? GLFW_TRUE : GLFW_FALSE);
  GLFWwindow* window = nullptr;
  for (const int robustness : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
    if (window == nullptr) window = glfwCreateWindow(1, 1, "Impasto", nullptr, nullptr);
  }
  if (window == nullptr) return nullptr;
  return load_functions(std::make_unique<WindowContext>(window), glfwGetProcAddress);
}

bool is_hardware(EGLDeviceEXT device) {
  const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
  return extensions == nullptr ||
         std::string_view(extensions).find("EGL_MESA_device_software") == std::string_view::npos;
}

}  // namespace

std::vector<ContextFactory> headless_factories() {
  if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0 || eglQueryDevicesEXT == nullptr ||
      eglQueryDeviceStringEXT == nullptr || eglGetPlatformDisplayEXT == nullptr) {
    return {};
  }
  EGLint count = 0;
  eglQueryDevicesEXT(0, nullptr, &count);
  std::vector<EGLDeviceEXT> devices(count);
  if (count > 0) eglQueryDevicesEXT(count, devices.data(), &count);
  std::stable_partition(devices.begin(), devices.end(), is_hardware);
  std::vector<ContextFactory> factories;
  factories.reserve(devices.size());
  for (EGLDeviceEXT device : devices) {
    factories.emplace_back([device](bool debug) { return open_egl(device, debug); });
  }
  return factories;
}

ContextFactory window_factory() { return open_window; }

std::unique_ptr<PlatformContext> borrow_context(GlLoader loader) {
  return load_functions(std::make_unique<BorrowedContext>(), loader);
}

}  // namespace impasto::gl
