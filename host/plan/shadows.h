// The passes that give a light its shadows.
#pragma once

#include "frame_builder.h"

namespace impasto {

/// The keyword that a pass has under this light, where it receives its shadows.
const char* shadow_keyword(const Light& light);

/// Draws the light's shadow map. For a directional light it then works out the shadows of the whole
/// screen, from `_CameraDepthTexture`. Returns `lit`, the scope of the light's passes, as it is for
/// those that receive shadows; or nothing, if no shadow could be seen.
std::optional<Scope> plan_shadows(FrameBuilder& builder, const Scene& scene, const Staging& staging,
                                  const Light& light, const Scope& lit);

}  // namespace impasto
