#include "shadows.h"

#include <algorithm>

#include "lighting/lights.h"

namespace impasto {
namespace {

// The main light, and each further one whose shadows some pass in view can read.
std::set<const Light*> lights_with_receivers(const RenderList& list,
                                             const LightSelector& selector) {
  std::set<const Light*> lights{selector.main()};
  for (const RenderItem& item : list.items) {
    if (!item.visible || !receives_shadows(item)) continue;
    const Technique& technique = *item.technique;
    for (const Light* light : selector.forward(item, technique.has(PassRole::Additive)).pixel) {
      const auto receives = [&](const PassRef& pass) {
        return pass.role == PassRole::Additive && technique.takes(pass, {shadow_keyword(*light)});
      };
      if (light->shadows && !lights.contains(light) &&
          std::ranges::any_of(technique.passes(), receives))
        lights.insert(light);
    }
  }
  return lights;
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
    if (auto map = plan_shadow_map(context, light, receivers)) maps.push_back(std::move(*map));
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
  append_casters(context, map, target, kCasterKeywords, lit.bindings);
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
