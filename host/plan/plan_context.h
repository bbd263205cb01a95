// All that a render pipeline is given to plan one camera.
#pragma once

#include "cameras.h"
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

}  // namespace impasto
