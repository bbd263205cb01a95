// The window, with Dear ImGui in it. It paints only when what it shows has changed.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "impasto/report.h"

struct GLFWwindow;

namespace impasto::viewer {

class Window {
 public:
  /// Throws `Error` if there is no display. There may be one window at a time.
  Window();
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Ends a `wait`. Any thread may call it.
  static void wake();
  /// Sleeps until there is input, or a wake, or the seconds have passed.
  void wait(std::optional<double> seconds);
  bool closing() const;
  void close();
  void hide();
  void set_title(const std::string& title);

  void begin_frame();
  void end_frame();

  /// Replaces the picture in the window's one texture. `smooth` enlarges it with linear filtering,
  /// rather than as square pixels.
  void upload(const Picture& picture, bool smooth);
  /// That texture, as ImGui names it.
  void* texture() const;

 private:
  /// ImGui samples its input once a frame, and would miss a click that is quicker than one. So
  /// each press and release waits for a frame of its own.
  struct Event {
    bool is_motion = false;
    std::function<void()> apply;
  };

  void listen();
  /// Applies the next run of pointer motions, or else one other event.
  void take_events();
  /// Whether ImGui's draw data differs from what was last painted.
  bool looks_changed();

  GLFWwindow* window_ = nullptr;
  std::deque<Event> events_;
  glm::vec2 pointer_{-1e6F};  ///< Far off the screen while it is outside the window.
  std::array<bool, 3> buttons_{};
  unsigned texture_ = 0;
  std::size_t painted_ = 0;     ///< A checksum of what is on the screen.
  bool damaged_ = true;         ///< Paint even if the draw data is the same.
  int layout_frames_left_ = 0;  ///< ImGui takes a few frames to lay out a change.
  std::string title_;
};

}  // namespace impasto::viewer
