// From a scene to a frame, by the rules of Unity's built-in forward renderer.
#pragma once

#include "impasto/frame.h"
#include "impasto/scene.h"

namespace impasto {

/// Compiles the shader variants that the scene needs, and orders its draws. Throws `Error`.
/// `Frame::accounting` says what was left out, and what may differ from Unity.
Frame plan_frame(const Scene& scene, Diagnostics& diagnostics);

/// Plans as `plan_frame` does, and compiles each variant once for all the frames that it plans. It
/// keeps the shaders that it meets, and does not read their includes again.
class FramePlanner {
 public:
  FramePlanner();
  ~FramePlanner();
  FramePlanner(const FramePlanner&) = delete;
  FramePlanner& operator=(const FramePlanner&) = delete;

  Frame plan(const Scene& scene, Diagnostics& diagnostics);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// In the world. One that holds nothing has no radius.
struct Sphere {
  glm::vec3 centre{0};
  float radius = 0;
};

/// Where things are at the scene's time, before any vertex shader moves them.
struct Overview {
  Camera camera;  ///< The scene's own; placed, if that is automatic.
  Sphere bounds;
  std::vector<Sphere> objects;  ///< As in `Scene::objects`, which `DrawLabel::instance` indexes.
};

Overview overview_of(const Scene& scene);

/// Compiles every pass of the scene's materials, for every kind of light, drawn here or not.
std::vector<std::shared_ptr<const Program>> compile_all_passes(const Scene& scene,
                                                               Diagnostics& diagnostics);

}  // namespace impasto
