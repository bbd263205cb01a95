// Finds a light's casters, and draws them into its shadow map.
#pragma once

#include "plan_context.h"
#include "shadow_layout.h"

namespace impasto {

struct ShadowMap {
  const Light* light = nullptr;
  ShadowLayout layout;
  std::vector<std::vector<const RenderItem*>> casters;  ///< For each of the layout's views.
};

/// Nothing if no shadow of the light could be seen. `receivers` are as for `shadow_layout`.
std::optional<ShadowMap> plan_shadow_map(const PlanContext& context, const Light& light,
                                         std::span<const Bounds> receivers);

/// A draw of a pass for its depth alone.
Draw make_depth_draw(FrameBuilder& builder, const RenderItem& item, const PassRef& pass,
                     const Keywords& keywords, const DrawSettings& settings);

/// Appends the casters' draws to a target. `bindings` have the light's variables.
void append_casters(const PlanContext& context, const ShadowMap& map, std::uint32_t target,
                    const Keywords& keywords, const std::shared_ptr<const Bindings>& bindings);

}  // namespace impasto
