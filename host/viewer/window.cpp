#include "window.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <glad/gl.h>
#include <imgui.h>

#include <algorithm>
#include <utility>

#include "theme.h"

namespace impasto::viewer {
namespace {

constexpr glm::ivec2 kUsualSize{1500, 900}, kLeastSize{1024, 600};
constexpr int kLayoutFrames = 3;

// Finds an OpenGL function in the window's own context, as in WINDOW_GL(glClear)(bits). glad gives
// only its type: glad's pointers belong to the renderer, which runs on another thread and context.
#define WINDOW_GL(function) \
  reinterpret_cast<decltype(glad_##function)>(glfwGetProcAddress(#function))

[[noreturn]] void fail_to_open(const std::string& what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = what + (cause != nullptr ? std::string(" (") + cause + ")" : "");
  glfwTerminate();
  throw Error(ErrorKind::NoDevice, {Severity::Error,
                                    {},
                                    message,
                                    "display",
                                    "'impasto analyze INPUT' needs no display, and writes the "
                                    "pictures and counts to report.html"});
}

GLFWwindow* open_window() {
  if (glfwInit() == GLFW_FALSE) fail_to_open("there is no display to open a window on");
  glm::ivec2 size = kUsualSize;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glm::ivec2 room(0);
    glm::vec2 scale(1);
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
    glfwGetMonitorContentScale(monitor, &scale.x, &scale.y);
    size = glm::clamp(glm::ivec2(glm::vec2(room) / scale), kLeastSize, kUsualSize);
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(size.x, size.y, "Impasto", nullptr, nullptr);
  if (window == nullptr) fail_to_open("the display cannot give a window with OpenGL 3.3");
  glfwSetWindowSizeLimits(window, kLeastSize.x, kLeastSize.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
  return window;
}

Window& owner(GLFWwindow* window) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Window::Window() : window_(open_window()) {
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigInputTextCursorBlink = false;
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  apply_theme(scale);
  ImGui_ImplGlfw_InitForOpenGL(window_, false);
  if (!ImGui_ImplOpenGL3_Init("#version 330")) {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    fail_to_open("the window cannot load OpenGL; on Debian, install libgl1");
  }
  WINDOW_GL(glGenTextures)(1, &texture_);
  listen();
}

Window::~Window() {
  glfwMakeContextCurrent(window_);
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Window::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* w) { owner(w).damaged_ = true; });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) {
    owner(w).events_.push_back({true, [=] { owner(w).pointer_ = {x, y}; }});
  });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* w, int entered) {
    owner(w).events_.push_back({true, [=] {
                                  if (entered == GLFW_FALSE && !ImGui::IsAnyMouseDown())
                                    owner(w).pointer_ = glm::vec2(-1e6F);
                                }});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* w, double x, double y) {
    owner(w).events_.push_back({false, [=] { ImGui_ImplGlfw_ScrollCallback(w, x, y); }});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int /*mods*/) {
    if (button >= static_cast<int>(owner(w).buttons_.size())) return;
    owner(w).events_.push_back(
        {false, [=] { owner(w).buttons_.at(button) = action == GLFW_PRESS; }});
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int code, int action, int mods) {
    owner(w).events_.push_back(
        {false, [=] { ImGui_ImplGlfw_KeyCallback(w, key, code, action, mods); }});
  });
  glfwSetCharCallback(window_, [](GLFWwindow* w, unsigned letter) {
    owner(w).events_.push_back({false, [=] { ImGui::GetIO().AddInputCharacter(letter); }});
  });
}

void Window::take_events() {
  const bool moves = !events_.empty() && events_.front().is_motion;
  while (!events_.empty() && events_.front().is_motion == moves) {
    events_.front().apply();
    events_.pop_front();
    layout_frames_left_ = kLayoutFrames;
    if (!moves) break;
  }
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = {pointer_.x, pointer_.y};
  std::ranges::copy(buttons_, io.MouseDown);
}

void Window::wake() { glfwPostEmptyEvent(); }

void Window::wait(std::optional<double> seconds) {
  const ImGuiIO& io = ImGui::GetIO();
  if (std::ranges::count(io.KeysDown, true) > 0 || ImGui::IsAnyMouseDown())
    seconds = std::min(seconds.value_or(1), 0.05);  // ImGui repeats what is held by the clock.
  // New input waits until the old is painted, or a pointer that never rests would starve the paint.
  if (!events_.empty() || layout_frames_left_ > 0) return;
  if (seconds) {
    glfwWaitEventsTimeout(std::max(*seconds, 0.001));
  } else {
    glfwWaitEvents();
  }
  layout_frames_left_ = kLayoutFrames;
}

bool Window::closing() const { return glfwWindowShouldClose(window_) == GLFW_TRUE; }
void Window::close() { glfwSetWindowShouldClose(window_, GLFW_TRUE); }
void Window::hide() { glfwHideWindow(window_); }

void Window::set_title(const std::string& title) {
  if (title != title_) glfwSetWindowTitle(window_, (title_ = title).c_str());
}

void Window::begin_frame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  take_events();
  ImGui::NewFrame();
}

bool Window::looks_changed() {
  const ImDrawData& data = *ImGui::GetDrawData();
  std::size_t sum = 0;
  const auto add = [&](const void* bytes, std::size_t size) {
    sum = sum * 31 + std::hash<std::string_view>{}({static_cast<const char*>(bytes), size});
  };
  add(&data.DisplaySize, sizeof data.DisplaySize);
  for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
    add(list->VtxBuffer.Data, list->VtxBuffer.size_in_bytes());
    for (const ImDrawCmd& command : list->CmdBuffer)
      add(&command.ClipRect, sizeof command.ClipRect);
  }
  return std::exchange(painted_, sum) != sum;
}

// Laying out is cheap and painting is not, so only a layout that has stopped changing is painted.
void Window::end_frame() {
  ImGui::Render();
  layout_frames_left_ = std::max(layout_frames_left_ - 1, 0);
  if (!events_.empty() || layout_frames_left_ > 0) return;
  damaged_ |= looks_changed();
  if (!std::exchange(damaged_, false)) return;
  const ImVec4 ground = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  WINDOW_GL(glClearColor)(ground.x, ground.y, ground.z, 1.0F);
  WINDOW_GL(glClear)(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window_);
}

void Window::upload(const Picture& picture, bool smooth) {
  WINDOW_GL(glBindTexture)(GL_TEXTURE_2D, texture_);
  WINDOW_GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  WINDOW_GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    WINDOW_GL(glTexParameteri)(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
  WINDOW_GL(glPixelStorei)(GL_UNPACK_ALIGNMENT, 1);
  WINDOW_GL(glTexImage2D)
  (GL_TEXTURE_2D, 0, GL_RGB8, picture.width, picture.height, 0, GL_RGB, GL_UNSIGNED_BYTE,
   picture.pixels.data());
  damaged_ = true;
}

void* Window::texture() const {
  return reinterpret_cast<void*>(static_cast<std::uintptr_t>(texture_));
}

}  // namespace impasto::viewer
