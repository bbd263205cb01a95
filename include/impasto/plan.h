// Planning turns a scene into a frame, by the rules of Unity's built-in pipeline or of URP.
#pragma once

#include "impasto/change.h"
#include "impasto/frame.h"
#include "impasto/scene.h"

namespace impasto {

/// Compiles the shader variants that the scene needs, and orders its draws. Throws `Error`.
/// `Frame::accounting` says what was left out, and what may differ from Unity.
Frame plan_frame(const Scene& scene, Diagnostics& diagnostics);

/// The width and height of the frame's output: the scene's, times URP's render scale.
glm::ivec2 frame_size_of(const Scene& scene);

/// Plans many frames as `plan_frame` does, but compiles each shader variant only once. It keeps the
/// shaders alive and does not read their includes again, so make a new planner when a file changes.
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

/// The frame that the scene would have with URP's depth priming switched the other way, for
/// `AnalysisOptions::replanned`. Nothing if no camera of the scene could prime. Throws `Error`.
std::optional<ReplannedFrame> plan_other_priming(Scene scene, FramePlanner& planner);

/// A bounding sphere in world space. Its radius is 0 if it bounds nothing.
struct Sphere {
  glm::vec3 centre{0};
  float radius = 0;
};

/// Where things are at the scene's time, before any vertex shader moves them.
struct Overview {
  Camera camera;                ///< The scene's camera; an automatic one comes already placed.
  Sphere bounds;                ///< Around all the objects.
  std::vector<Sphere> objects;  ///< As in `Scene::objects`, which `DrawLabel::instance` indexes.
};

/// Compiles no shader. Throws `Error` if an object lacks a mesh or a material.
Overview overview_of(const Scene& scene);

/// Compiles every pass of the scene's materials for every kind of light, whether or not the scene
/// would draw it. Each program is listed once. Throws `Error`.
std::vector<std::shared_ptr<const Program>> compile_all_passes(const Scene& scene,
                                                               Diagnostics& diagnostics);

}  // namespace impasto
