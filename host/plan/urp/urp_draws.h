// Lists which passes of which items each step of URP's frame draws.
#pragma once

#include "light_modes.h"
#include "plan_context.h"

namespace impasto {

/// One pass of an item, or of the material that a feature puts in place of the item's own.
struct ListedPass {
  const RenderItem* item = nullptr;
  Technique* technique = nullptr;
  const PassRef* pass = nullptr;
};
using ListedPasses = std::vector<ListedPass>;

/// All that one camera draws, besides shadows and the sky.
struct UrpDraws {
  ListedPasses opaques, transparents;  ///< The 2D renderer has all in `transparents`.
  std::vector<ListedPasses> features;  ///< As in `UniversalRenderer::render_objects`.
};

/// Also tells the accountant of the items that no step draws.
UrpDraws list_urp_draws(const PlanContext& context, const UniversalRenderer& renderer);

/// The passes of those modes, of the opaque items that the renderer draws.
ListedPasses list_prepass(const PlanContext& context, const UniversalRenderer& renderer,
                          const LightModes& modes);

}  // namespace impasto
