// The draws of the camera's own picture: each pass of each visible item, under each of its lights.
#pragma once

#include "shadows.h"

namespace impasto {

/// A draw that has been decided on, but not yet made or appended. A GrabPass is listed as one too.
struct ForwardDraw {
  const RenderItem* item = nullptr;
  const PassRef* pass = nullptr;
  const Light* light = nullptr;  ///< The light that it shades per pixel, if any.
  bool shadowed = false;         ///< It receives that light's shadows.
  Keywords keywords;
  ObjectLights other_lights;  ///< For a Base pass. A Vertex pass has all of its lights in `vertex`.
};

/// In the order of the items, and then of their passes.
std::vector<ForwardDraw> list_forward_draws(const PlanContext& context,
                                            const LightSelector& selector,
                                            std::span<const ShadowMap> shadow_maps);

/// Compiles the draw's variant, and marks the camera textures that it reads.
void add_needs(const ForwardDraw& draw, CameraTextureNeeds& needs);

/// The camera's draw settings under each light. They are made once, so that draws share them.
class LightSettings {
 public:
  LightSettings(DrawSettings unlit, bool linear) : unlit_(std::move(unlit)), linear_(linear) {}

  const DrawSettings& unlit() const { return unlit_; }
  /// Settings with the light's variables, and no shadows. Null means a black directional light,
  /// which a Base pass gets if there is no main light.
  const DrawSettings& under(const Light* light);
  /// Settings for receivers of the light's shadows. `set_shadowed` must have been called for it.
  const DrawSettings& shadowed(const Light& light) const { return shadowed_.at(&light); }
  void set_shadowed(const Light& light, std::shared_ptr<const Bindings> bindings);

 private:
  DrawSettings unlit_;
  bool linear_;
  std::map<const Light*, DrawSettings> lit_, shadowed_;
};

void append_forward_draw(const PlanContext& context, const ForwardDraw& listed,
                         LightSettings& lights);

}  // namespace impasto
