// The scene's cameras: where each stands, and where it draws.
#pragma once

#include "draw_item.h"
#include "impasto/frame.h"
#include "sort_key.h"

namespace impasto {

/// One camera, with nothing left to look up.
struct PlacedCamera {
  std::string name;
  Viewpoint viewpoint;
  ClearFlags clear = ClearFlags::Skybox;
  glm::vec4 background{0, 0, 0, 1};
  std::optional<std::size_t> skybox;             ///< In `Scene::materials`.
  std::shared_ptr<const RenderTexture> texture;  ///< Null if it draws to the screen.
  glm::ivec2 size{1};                            ///< Of its picture, in pixels.
  std::optional<Rect> viewport;                  ///< Absent if it fills its target.
  SortRule sorting;
  UniversalCamera universal;
  int samples = 1;  ///< Of its target's pixels.
};

/// In drawing order, without any that has no pixel. An automatic camera shows every object. If
/// there are overlay canvases, a last camera with no name draws them.
std::vector<PlacedCamera> place_cameras(const Scene& scene);

}  // namespace impasto
