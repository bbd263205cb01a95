// All that a render pipeline is given to plan one camera.
#pragma once

#include "cameras.h"
#include "color.h"
#include "frame_builder.h"

namespace impasto {

struct PlanContext {
  const Scene& scene;
  const PlacedCamera& camera;
  const RenderList& list;  ///< Culled and sorted.
  std::uint32_t target;    ///< The index of the camera's target in the frame.
  Techniques& techniques;
  FrameBuilder& builder;
  Accountant& accountant;
  Diagnostics& diagnostics;
};

/// Clears what the camera's flags ask for, if anything.
inline void append_clear(const PlanContext& context) {
  const PlacedCamera& camera = context.camera;
  const Scene& scene = context.scene;
  if (camera.clear == ClearFlags::Nothing) return;
  context.builder.append(Clear{context.target, in_color_space(camera.background, scene.linear),
                               scene.clear_depth, scene.clear_stencil,
                               camera.clear == ClearFlags::Depth, camera.viewport});
}

}  // namespace impasto
