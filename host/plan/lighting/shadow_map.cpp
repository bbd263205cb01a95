#include "shadow_map.h"

#include "light_selection.h"

namespace impasto {
namespace {

bool casts(const RenderItem& item) {
  return item.technique->caster() && item.object->cast_shadows != ShadowCasting::Off &&
         !item.mesh->indices.empty() && item.technique->tag("forcenoshadowcasting") != "true";
}

// The bias is a polygon offset, so that casters without Unity's macros get it too. Point and spot
// lights get fewer units, because perspective depth is crowded near 1, where a step is a long way.
// A directional light clamps depth, so that casters in front of its box still cast.
void add_bias(const Light& light, RenderState& state) {
  const bool directional = light.type == LightType::Directional;
  state.offset_factor += 2.5F;
  state.offset_units += directional ? 4096 : 64;
  state.depth_clip &= !directional;
}

// Fills in `map.casters`, and returns whether any view has a caster.
bool find_casters(const RenderList& list, ShadowMap& map) {
  const LightReach reach(*map.light);
  bool found = false;
  for (const ShadowView& view : map.layout.views) {
    std::vector<const RenderItem*>& casters = map.casters.emplace_back();
    for (const RenderItem& item : list.items) {
      if (view.casters.touches(item.bounds) && reach.touches(item.bounds) && casts(item) &&
          shines_on(*map.light, item))
        casters.push_back(&item);
    }
    found |= !casters.empty();
  }
  return found;
}

}  // namespace

std::optional<ShadowMap> plan_shadow_map(const PlanContext& context, const Light& light,
                                         std::span<const Bounds> receivers) {
  ShadowMap map{&light, shadow_layout(context.scene, context.list.camera, context.list.aspect,
                                      light, receivers)};
  return find_casters(context.list, map) ? std::optional(std::move(map)) : std::nullopt;
}

Draw make_depth_draw(FrameBuilder& builder, const RenderItem& item, const PassRef& pass,
                     const Keywords& keywords, const DrawSettings& settings) {
  Draw draw = builder.make_draw(item, pass, keywords, settings);
  draw.state.color_mask = 0;
  return draw;
}

void append_casters(const PlanContext& context, const ShadowMap& map, std::uint32_t target,
                    const Keywords& keywords, const std::shared_ptr<const Bindings>& bindings) {
  for (std::size_t i = 0; i < map.layout.views.size(); ++i) {
    const ShadowView& view = map.layout.views[i];
    DrawSettings settings = settings_for(target, context.list.camera, view.view, bindings);
    settings.viewport = view.viewport;
    for (const RenderItem* item : map.casters[i]) {
      Draw draw = make_depth_draw(context.builder, *item, item->technique->caster().value(),
                                  keywords, settings);
      add_bias(*map.light, draw.state);
      if (item->object->cast_shadows == ShadowCasting::TwoSided) draw.state.cull = Cull::Off;
      context.builder.append(std::move(draw));
    }
  }
}

}  // namespace impasto
