// The outermost canvases: where each draws, and how many pixels one of its units has.
#pragma once

#include "../camera_reader.h"

namespace impasto {

struct RootCanvas {
  const GameObject* object =
      nullptr;  ///< Null for the one that a prefab without a canvas is shown on.
  std::shared_ptr<const ScreenCanvas> screen;  ///< Null if it stands in the world.
  glm::mat4 world{1};                          ///< Only for a screen's canvas.
  bool is_drawn = true;                        ///< False if its camera or its display is not.
  bool pixel_perfect = false;
  float scale = 1;  ///< Pixels in a unit. In the world it counts only for fonts.
  float reference_pixels_per_unit = 100;  ///< Units that one unit of a sprite takes.
};

class RootCanvases {
 public:
  struct Options {
    glm::ivec2 screen{1};
    CameraIndices cameras;
    bool overlays = true;       ///< Whether overlay canvases are drawn.
    bool lends_canvas = false;  ///< Whether graphics with no canvas get one, as a prefab's do.
  };

  RootCanvases(const SceneContext& context, const Options& options);

  /// The canvas that the object is, or is below; else null.
  const RootCanvas* of(const GameObject& object) const { return roots_[object.index]; }

 private:
  std::deque<RootCanvas> canvases_;
  std::vector<const RootCanvas*> roots_;  ///< By `GameObject::index`.
};

}  // namespace impasto
