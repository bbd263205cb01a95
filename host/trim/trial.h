// Draws a scene with outlines, and holds it against the scene as it is.
#pragma once

#include "impasto/trim.h"

namespace impasto {

class TrimTrial {
 public:
  /// `frame` is the scene's own. With `drawn`, its counted capture, this is part of an analysis and
  /// shares that one's kernels. All must outlive the trial.
  TrimTrial(Renderer& renderer, const Scene& scene, FramePlanner& planner, const Frame& frame,
            const Capture* drawn);

  /// Whether any of the meshes' materials has a shader that reads the time.
  bool is_animated(std::span<const TrimmedMesh> meshes) const;
  /// From now on those shaders run so many seconds after the frame's time. Nothing else moves.
  void delay_shaders(std::span<const TrimmedMesh> meshes, float seconds);

  TrimSaving measure(std::span<const TrimmedMesh> meshes) const;

 private:
  Capture draw(Frame frame) const;
  const Capture& before() const { return own_ ? *own_ : *drawn_; }

  Renderer& renderer_;
  const Scene& scene_;
  FramePlanner& planner_;
  const Frame& frame_;
  const Capture* drawn_;
  std::optional<Capture> own_;
  std::set<std::string> delayed_;  ///< Materials.
  float delay_ = 0;
};

}  // namespace impasto
