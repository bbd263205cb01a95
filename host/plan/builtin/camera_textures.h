// The textures of the camera's depth and normals. Each is drawn only if some shader reads it.
#pragma once

#include "plan_context.h"

namespace impasto {

/// Which of `_CameraDepthTexture` and `_CameraDepthNormalsTexture` the frame must draw.
struct CameraTextureNeeds {
  bool depth = false, normals = false;

  /// Marks the textures that the program reads.
  void add(const Program& program);
};

/// The keywords of a ShadowCaster pass, which draws the depth texture as well as shadow maps.
inline const Keywords kCasterKeywords{"SHADOWS_DEPTH"};

/// Appends the steps that draw the needed textures, and returns `globals` with those added.
std::shared_ptr<const Bindings> append_camera_textures(
    const PlanContext& context, const CameraTextureNeeds& needs, const View& view,
    const std::shared_ptr<const Bindings>& globals);

}  // namespace impasto
