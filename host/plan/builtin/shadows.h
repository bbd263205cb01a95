// The passes that give a light its shadows.
#pragma once

#include "camera_textures.h"
#include "lighting/light_selection.h"
#include "lighting/shadow_map.h"

namespace impasto {

/// The keyword that makes a pass receive this light's shadows.
const char* shadow_keyword(const Light& light);

inline bool receives_shadows(const RenderItem& item) {
  return item.opaque() && item.object->receive_shadows;
}

/// The maps that are worth drawing, in the order of the scene's lights: something casts a shadow
/// into each, and something in view can receive one.
std::vector<ShadowMap> list_shadow_maps(const PlanContext& context, const LightSelector& selector);

/// Marks the camera textures that the casters read, and the depth texture for a directional light.
void add_needs(const ShadowMap& map, CameraTextureNeeds& needs);

/// Appends the steps that draw the map. For a directional light they then work out the shadows of
/// the whole screen, from the camera's depth texture. `lit` has the light's variables; the result
/// adds to them what a receiver needs.
std::shared_ptr<const Bindings> append_shadows(const PlanContext& context, const ShadowMap& map,
                                               const DrawSettings& lit);

}  // namespace impasto
