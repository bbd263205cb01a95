// The draws of the camera's own picture: each pass of each visible item, under each of its lights.
#pragma once

#include "shadows.h"

namespace impasto {

/// One draw, as far as it is known before anything is appended. A GrabPass is listed too.
struct ForwardDraw {
  const RenderItem* item = nullptr;
  const PassRef* pass = nullptr;
  const Light* light = nullptr;  ///< The one that it gets at each pixel, if any.
  bool shadowed = false;         ///< It receives that light's shadows.
  Keywords keywords;
  ObjectLights other_lights;  ///< For a Base pass. A Vertex pass has all of its lights in `vertex`.
};

/// In the order of the items, and then of their passes.
std::vector<ForwardDraw> list_forward_draws(const RenderList& list, const LightSelector& selector,
                                            std::span<const ShadowMap> shadow_maps);

void add_needs(const ForwardDraw& draw, CameraTextureNeeds& needs);

/// The camera's draw settings under each light. They are made once, so that draws share them.
class LightSettings {
 public:
  LightSettings(DrawSettings unlit, bool linear) : unlit_(std::move(unlit)), linear_(linear) {}

  const DrawSettings& unlit() const { return unlit_; }
  /// A null light is a black directional one, which a Base pass gets if there is no main light.
  const DrawSettings& under(const Light* light);
  /// For receivers of the light's shadows, which must have been set.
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
