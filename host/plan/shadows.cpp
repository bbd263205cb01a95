#include "shadows.h"

#include "shadow_layout.h"

namespace impasto {
namespace {

bool casts(const Item& item) {
  return item.technique->caster() && !item.mesh->indices.empty() &&
         item.technique->tag("forcenoshadowcasting") != "true";
}

// The bias is in the state, so that casters without Unity's macros get it too. Depth in perspective
// is crowded near 1, where a step is a long way.
void add_bias(const Light& light, RenderState& state) {
  const bool directional = light.type == LightType::Directional;
  state.offset_factor += 2.5F;
  state.offset_units += directional ? 4096 : 64;
  state.depth_clip &= !directional;
}

// Draws one quad over the screen, and returns its target.
std::uint32_t collect_shadows(FrameBuilder& builder, const Scene& scene, Scope scope) {
  Technique& technique =
      builder.replacement("Hidden/Internal-ScreenSpaceShadows", {"screen-space shadows"});
  const Object object{"screen-space shadows"};
  const Item item{.object = &object,
                  .technique = &technique,
                  .mesh = primitive_mesh("quad"),
                  .instance = static_cast<std::uint32_t>(scene.objects.size())};
  scope.target = builder.add_target({"screen_shadows", scene.width, scene.height}, glm::vec4(1));
  builder.draw(item, technique.passes()[0], scope);
  return scope.target;
}

}  // namespace

const char* shadow_keyword(const Light& light) {
  return light.type == LightType::Directional ? "SHADOWS_SCREEN"
         : light.type == LightType::Point     ? "SHADOWS_CUBE"
                                              : "SHADOWS_DEPTH";
}

std::optional<Scope> plan_shadows(FrameBuilder& builder, const Scene& scene, const Staging& staging,
                                  const Light& light, const Scope& lit) {
  std::vector<Bounds> receivers;
  for (const Item& item : staging.items) {
    if (item.visible && item.opaque()) receivers.push_back(item.bounds);
  }
  if (receivers.empty()) return {};
  ShadowLayout layout = shadow_layout(scene, staging.camera, light, receivers);
  const LightReach reach(light);
  std::optional<std::uint32_t> target;
  for (const auto& [view, viewport, casters] : layout.views) {
    Scope scope = scope_of(0, view, lit.bindings, {"SHADOWS_DEPTH"});
    scope.viewport = viewport;
    for (const Item& item : staging.items) {
      if (!casters.touches(item.bounds) || !reach.touches(item.bounds) || !casts(item)) continue;
      if (!target) target = builder.add_target({"shadow_map", layout.width, layout.height});
      scope.target = *target;
      add_bias(light, builder.draw_caster(item, scope).state);
    }
  }
  if (!target) return {};

  Scope shadowed = lit;
  layout.bindings.parent = lit.bindings;
  builder.publish(*target, Aspect::Depth, "_ShadowMapTexture", layout.bindings);
  shadowed.bindings = std::make_shared<Bindings>(std::move(layout.bindings));
  if (light.type == LightType::Directional) {
    Bindings on_screen{.parent = shadowed.bindings};
    builder.publish(collect_shadows(builder, scene, shadowed), Aspect::Color, "_ShadowMapTexture",
                    on_screen);
    shadowed.bindings = std::make_shared<Bindings>(std::move(on_screen));
  }
  shadowed.keywords.insert(shadow_keyword(light));
  return shadowed;
}

}  // namespace impasto
