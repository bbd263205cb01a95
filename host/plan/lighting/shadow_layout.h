// Where a light's shadow map looks, and how its views share one target.
#pragma once

#include "culling.h"
#include "view.h"

namespace impasto {

/// A cascade, a spot light's cone, or one side of a point light.
struct ShadowView {
  View view;
  Rect viewport;
  Volume casters;  ///< An object outside this casts no shadow that matters to this view.
};

struct ShadowLayout {
  int width = 0, height = 0;      ///< Of the whole map, in texels.
  std::vector<ShadowView> views;  ///< None if no shadow of the light could be seen.
  Bindings bindings;              ///< What a shader needs to read the map.
};

/// `receivers` are the bounds of what is in view and may be shadowed.
ShadowLayout shadow_layout(const Scene& scene, const Camera& camera, float aspect,
                           const Light& light, std::span<const Bounds> receivers);

}  // namespace impasto
