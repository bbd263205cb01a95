// URP's lights: one main light, and a few more for each object, all shaded in one pass.
#pragma once

#include "lighting/light_selection.h"
#include "lighting/shadow_map.h"

namespace impasto {

/// The lights and shadows of one camera.
class UrpLights {
 public:
  UrpLights(const PlanContext& context, const UniversalRenderer& renderer);

  /// Appends the shadow maps, and returns `globals` with the variables of the lights and the maps.
  std::shared_ptr<const Bindings> append_shadows(const std::shared_ptr<const Bindings>& globals);

  /// The keywords that the lights give a pass.
  Keywords keywords_for(const RenderItem& item, const PassRef& pass) const;
  /// Sets the item's own list of lights, if the draw's program reads one.
  void add_object_lights(const RenderItem& item, Draw& draw) const;

 private:
  void plan_shadows();
  void append_main_shadows(const std::shared_ptr<const Bindings>& lit, Bindings& bindings) const;
  void append_additional_shadows(const std::shared_ptr<const Bindings>& lit, Bindings& bindings);

  const PlanContext& context_;
  const UniversalSettings& settings_;
  const UniversalRenderer& renderer_;
  const LightSelector selector_;
  const Light* main_ = nullptr;
  Lights additional_;  ///< Those that reach anything in view.
  std::optional<ShadowMap> main_shadows_;
  std::vector<ShadowMap> additional_shadows_;
  std::map<const Light*, std::size_t> first_slices_;  ///< Each one's first view in the atlas.
};

}  // namespace impasto
