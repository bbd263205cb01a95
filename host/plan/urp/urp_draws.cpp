#include "urp_draws.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

bool is_in(const RenderItem& item, std::uint32_t layer_mask) {
  return item.visible && (layer_mask >> (item.object->layer & 31) & 1) != 0;
}

// Warns of passes that their author must have meant to be drawn.
void warn_of_unused_passes(const Technique& technique, const LightModes& modes,
                           Diagnostics& diagnostics) {
  for (const PassRef& pass : technique.passes()) {
    if (pass.role != PassRole::Named || std::ranges::count(modes, light_mode_of(*pass.pass)) == 0 ||
        is_built_in(*pass.shader))
      continue;
    warn(diagnostics, pass.pass->where,
         "URP draws only the first pass of each LightMode, so this pass is not drawn",
         "second-pass",
         "give one pass the LightMode SRPDefaultUnlit and the other UniversalForward, or draw this "
         "one with a Render Objects feature");
  }
}

ListedPasses list_feature(const PlanContext& context, const RenderObjects& feature,
                          std::set<const RenderItem*>& drawn) {
  LightModes modes;
  for (const std::string& mode : feature.light_modes) modes.push_back(lower(mode));
  if (modes.empty()) modes = kForwardModes;
  ListedPasses listed;
  for (const RenderItem& item : context.list.items) {
    if (!is_in(item, feature.layer_mask) || item.opaque() == feature.transparent) continue;
    if (!item.technique->left_out().empty()) drawn.insert(&item);
    for (const PassRef* own : passes_for(*item.technique, modes)) {
      drawn.insert(&item);
      if (!feature.material && !feature.shader) {
        listed.push_back({&item, item.technique, own});
        continue;
      }
      Technique& other = feature.material
                             ? context.techniques.of_material(*feature.material)
                             : context.techniques.with_shader(*item.technique, feature.shader);
      context.accountant.add_override(item, other);
      for (const PassRef& pass : other.passes()) {
        if ((feature.pass < 0 || pass.index == feature.pass) && pass.role != PassRole::Foreign)
          listed.push_back({&item, &other, &pass});
      }
    }
  }
  return listed;
}

}  // namespace

UrpDraws list_urp_draws(const PlanContext& context, const UniversalRenderer& renderer) {
  const LightModes& modes = renderer.is_2d ? k2dModes : kForwardModes;
  UrpDraws draws;
  std::set<const RenderItem*> featured;
  for (const RenderObjects& feature : renderer.render_objects)
    draws.features.push_back(list_feature(context, feature, featured));

  std::map<const Technique*, std::vector<const PassRef*>> by_technique;
  for (const RenderItem& item : context.list.items) {
    if (!item.visible) continue;
    Technique& technique = *item.technique;
    const auto [known, is_new] = by_technique.try_emplace(&technique);
    std::vector<const PassRef*>& passes = known->second;
    if (is_new) {
      passes = passes_for(technique, modes);
      for (const PassRef& pass : technique.passes()) {
        if (pass.role == PassRole::Magenta) passes.push_back(&pass);
      }
      warn_of_unused_passes(technique, modes, context.diagnostics);
      if (passes.empty() && technique.left_out().empty() && !featured.contains(&item)) {
        warn(context.diagnostics, {technique.material().shader->file, 1},
             fmt::format("'{}' has no pass of a LightMode that URP's {} renderer draws, so it is "
                         "invisible, as in Unity",
                         technique.material().name, renderer.is_2d ? "2D" : "forward"),
             "no-pass-drawn",
             fmt::format("give a pass the LightMode {}",
                         renderer.is_2d ? "Universal2D" : "UniversalForward"));
      }
    }
    const bool is_drawn =
        is_in(item, item.opaque() ? renderer.opaque_mask : renderer.transparent_mask) &&
        (!passes.empty() || !technique.left_out().empty());
    if (!is_drawn) {
      if (!featured.contains(&item)) context.accountant.pass_over(item);
      continue;
    }
    for (const PassRef* pass : passes)
      (item.opaque() && !renderer.is_2d ? draws.opaques : draws.transparents)
          .push_back({&item, &technique, pass});
  }
  return draws;
}

ListedPasses list_prepass(const PlanContext& context, const UniversalRenderer& renderer,
                          const LightModes& modes) {
  ListedPasses listed;
  for (const RenderItem& item : context.list.items) {
    if (!is_in(item, renderer.opaque_mask) || !item.opaque()) continue;
    for (const PassRef* pass : passes_for(*item.technique, modes))
      listed.push_back({&item, item.technique, pass});
  }
  return listed;
}

}  // namespace impasto
