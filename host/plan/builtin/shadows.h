// The passes that give a light its shadows.
#pragma once

#include "camera_textures.h"
#include "light_selection.h"
#include "shadow_layout.h"

namespace impasto {

/// The keyword that a pass has under this light, where it receives its shadows.
const char* shadow_keyword(const Light& light);

/// A shadow map that is worth drawing: something casts a shadow into it, and something in view can
/// receive one.
struct ShadowMap {
  const Light* light = nullptr;
  ShadowLayout layout;
  std::vector<std::vector<const RenderItem*>> casters;  ///< For each of the layout's views.
};

/// In the order of the scene's lights.
std::vector<ShadowMap> list_shadow_maps(const PlanContext& context, const LightSelector& selector);

void add_needs(const ShadowMap& map, CameraTextureNeeds& needs);

/// Draws the map. For a directional light it then works out the shadows of the whole screen, from
/// the camera's depth texture. `lit` has the light's variables, and the result has those together
/// with what a receiver needs.
std::shared_ptr<const Bindings> append_shadows(const PlanContext& context, const ShadowMap& map,
                                               const DrawSettings& lit);

}  // namespace impasto
