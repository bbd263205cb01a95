// Unity's rule for which lights an object gets, and how: for each pixel, for each vertex, or as
// spherical harmonics.
#pragma once

#include "culling.h"
#include "draw_item.h"

namespace impasto {

using Lights = std::vector<const Light*>;

/// An object's lights other than the main one, by how they are applied. Each list is in the order
/// of `LightSelector::ranked`.
struct ObjectLights {
  Lights pixel, vertex, harmonic;
};

/// The share of a light's colour that arrives at a place, with no regard to its cone.
float falloff_at(const Light& light, const glm::vec3& place);

/// Whether the item is on one of the light's layers.
inline bool shines_on(const Light& light, const DrawItem& item) {
  return (light.culling_mask >> (item.object->layer & 31) & 1) != 0;
}

class LightSelector {
 public:
  /// Lights that are off, or that shine on nothing in view, are never selected.
  LightSelector(const Scene& scene, const Volume& in_view);

  /// The brightest directional light that may be a pixel light; null if there is none.
  const Light* main() const { return main_; }
  /// Shares out the lights that reach the item. `adds_passes` says whether the object's shader
  /// has a ForwardAdd pass; without one it gets no further pixel lights.
  ObjectLights forward(const DrawItem& item, bool adds_passes) const;
  /// Every light that reaches the item, the main one too: the important ones first, and then by
  /// their brightness at the centre.
  Lights ranked(const DrawItem& item) const;

 private:
  int pixel_lights_;
  const Light* main_ = nullptr;
  std::vector<LightReach> lights_;
};

}  // namespace impasto
