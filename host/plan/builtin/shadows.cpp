#include "shadows.h"

#include <algorithm>

#include "lights.h"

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

// The main light, and each further one whose shadows some pass in view can read.
std::set<const Light*> lights_with_receivers(const RenderList& list,
                                             const LightSelector& selector) {
  std::set<const Light*> lights{selector.main()};
  for (const RenderItem& item : list.items) {
    if (!item.visible || !receives_shadows(item)) continue;
    const Technique& technique = *item.technique;
    for (const Light* light : selector.forward(item, technique.has(PassRole::Additive)).pixel) {
      const auto receives = [&](const PassRef& pass) {
        return pass.role == PassRole::Additive && technique.takes(pass, shadow_keyword(*light));
      };
      if (light->shadows && !lights.contains(light) &&
          std::ranges::any_of(technique.passes(), receives))
        lights.insert(light);
    }
  }
  return lights;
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

// Draws one quad over the screen, which looks up each pixel's shadow. Returns its target.
std::uint32_t append_screen_shadows(const PlanContext& context, const Light& light,
                                    DrawSettings settings) {
  const Scene& scene = context.scene;
  Technique& technique = context.techniques.replacement("Hidden/Internal-ScreenSpaceShadows",
                                                        {"screen-space shadows"});
  const Object object{"screen-space shadows"};
  const RenderItem item{{.mesh = primitive_mesh("quad"),
                         .object = &object,
                         .instance = static_cast<std::uint32_t>(scene.objects.size())},
                        &technique};
  settings.target = context.builder.add_target(
      {"screen_shadows", context.camera.size.x, context.camera.size.y}, glm::vec4(1));
  settings.camera_color = false;
  settings.viewport.reset();
  context.builder.append(
      context.builder.make_draw(item, technique.passes()[0], {light_keyword(light)}, settings));
  return settings.target;
}

}  // namespace

const char* shadow_keyword(const Light& light) {
  return light.type == LightType::Directional ? "SHADOWS_SCREEN"
         : light.type == LightType::Point     ? "SHADOWS_CUBE"
                                              : "SHADOWS_DEPTH";
}

std::vector<ShadowMap> list_shadow_maps(const PlanContext& context, const LightSelector& selector) {
  const Scene& scene = context.scene;
  if (std::ranges::none_of(scene.lights, &Light::shadows)) return {};
  std::vector<Bounds> receivers;
  for (const RenderItem& item : context.list.items) {
    if (item.visible && receives_shadows(item)) receivers.push_back(item.bounds);
  }
  if (receivers.empty()) return {};

  const std::set<const Light*> wanted = lights_with_receivers(context.list, selector);
  std::vector<ShadowMap> maps;
  for (const Light& light : scene.lights) {
    if (!light.shadows || !wanted.contains(&light)) continue;
    ShadowMap map{&light,
                  shadow_layout(scene, context.list.camera, context.list.aspect, light, receivers)};
    if (find_casters(context.list, map)) maps.push_back(std::move(map));
  }
  return maps;
}

void add_needs(const ShadowMap& map, CameraTextureNeeds& needs) {
  needs.depth |= map.light->type == LightType::Directional;
  for (const std::vector<const RenderItem*>& casters : map.casters) {
    for (const RenderItem* item : casters)
      needs.add(*item->technique->ready(*item->technique->caster(), kCasterKeywords).program);
  }
}

std::shared_ptr<const Bindings> append_shadows(const PlanContext& context, const ShadowMap& map,
                                               const DrawSettings& lit) {
  constexpr const char* kShadowTexture = "_ShadowMapTexture";
  FrameBuilder& builder = context.builder;
  const ShadowLayout& layout = map.layout;
  const std::uint32_t target = builder.add_target({"shadow_map", layout.width, layout.height});
  for (std::size_t i = 0; i < layout.views.size(); ++i) {
    DrawSettings settings = settings_for(target, *lit.camera, layout.views[i].view, lit.bindings);
    settings.viewport = layout.views[i].viewport;
    for (const RenderItem* item : map.casters[i]) {
      Draw draw = make_caster_draw(builder, *item, settings);
      add_bias(*map.light, draw.state);
      if (item->object->cast_shadows == ShadowCasting::TwoSided) draw.state.cull = Cull::Off;
      builder.append(std::move(draw));
    }
  }
  const auto with_map = std::make_shared<Bindings>(layout.bindings);
  with_map->parent = lit.bindings;
  builder.copy_to_texture(target, Aspect::Depth, kShadowTexture, *with_map);
  if (map.light->type != LightType::Directional) return with_map;

  // Receivers of a directional light read the screen's shadows, under the map's name.
  DrawSettings screen = lit;
  screen.bindings = with_map;
  Bindings with_screen{.parent = with_map};
  builder.copy_to_texture(append_screen_shadows(context, *map.light, screen), Aspect::Color,
                          kShadowTexture, with_screen);
  return std::make_shared<Bindings>(std::move(with_screen));
}

}  // namespace impasto
