#include "urp_lights.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "lighting/lights.h"

namespace impasto {
namespace {

// The lengths of the arrays in data/include/universal. Further lights and views change only
// colours.
constexpr std::size_t kMostObjectLights = 16, kMostShadowSlices = 24;

glm::vec4 radiance_of(const Light& light, bool linear) {
  return {glm::vec3(in_color_space({light.color, 1}, linear)) * light.intensity, 1};
}

glm::vec4 towards(const Light& light) { return {-unit_or(light.direction, {0, 0, 1}), 0}; }

// The factor of the squared distance, and the factor and offset of the cosine from a spot's axis.
glm::vec4 attenuation_of(const Light& light) {
  if (light.type == LightType::Directional) return {0, 1, 0, 1};
  const float by_range = 1 / std::max(light.range * light.range, 1e-4F);
  if (light.type == LightType::Point) return {by_range, 1, 0, 1};
  const float outer = std::cos(glm::radians(light.spot_angle) / 2);
  const float inner =
      std::cos(glm::radians(light.inner_spot_angle.value_or(0.7F * light.spot_angle)) / 2);
  const float rate = 1 / std::max(inner - outer, 1e-3F);
  return {by_range, 1, rate, -outer * rate};
}

// A caster's variables. The bias is in its state, so that of the shader is zero.
std::shared_ptr<const Bindings> caster_bindings(const Light& light,
                                                std::shared_ptr<const Bindings> parent) {
  Bindings bindings{.parent = std::move(parent)};
  bindings.set("_LightDirection", towards(light));
  bindings.set("_LightPosition", glm::vec4(light.position, 1));
  return std::make_shared<Bindings>(std::move(bindings));
}

// From a view's clip space to the texture coordinates and the stored depth of its part of an atlas.
glm::mat4 to_atlas(const Rect& viewport, int side) {
  const glm::vec3 size(glm::vec2(viewport.width, viewport.height) / static_cast<float>(side), 1);
  const glm::vec3 corner(
      glm::vec2(viewport.x, side - viewport.y - viewport.height) / static_cast<float>(side), 0);
  return glm::scale(glm::translate(glm::mat4(1), corner + size / 2.0F), size / 2.0F);
}

// What shaders read where there is no map: nothing is in shadow.
void bind_no_shadows(Bindings& bindings) {
  static const auto kFar = std::make_shared<const Texture>(Texture{.bytes = {255, 255, 255, 255}});
  for (const char* name : {"_MainLightShadowmapTexture", "_AdditionalLightsShadowmapTexture"})
    bindings.textures[name] = {kFar};
  for (const char* name : {"_MainLightShadowParams", "_MainLightShadowmapSize", "_ShadowBias",
                           "_LightDirection", "_LightPosition", "impasto_CascadeEnds"})
    bindings.set(name, glm::vec4(0));
  for (const char* name : {"_MainLightWorldToShadow", "_AdditionalLightsWorldToShadow"})
    bindings.set(name, glm::mat4(0));
}

}  // namespace

UrpLights::UrpLights(const PlanContext& context, const UniversalRenderer& renderer)
    : context_(context),
      settings_(context.scene.universal),
      renderer_(renderer),
      selector_(context.scene, context.list.in_view) {
  if (renderer.is_2d) return;
  const std::vector<Light>& lights = context.scene.lights;
  for (const Light& light : lights) {
    if (light.type == LightType::Directional && light.intensity > 0 &&
        (main_ == nullptr || light.intensity > main_->intensity))
      main_ = &light;
  }
  if (settings_.sun && lights.at(*settings_.sun).type == LightType::Directional)
    main_ = &lights[*settings_.sun];
  if (!settings_.main_light) main_ = nullptr;
  for (const Light& light : lights) {
    if (&light != main_ && light.intensity > 0 && LightReach(light).touches(context.list.in_view) &&
        (renderer.forward_plus || settings_.additional_lights != AdditionalLights::Off))
      additional_.push_back(&light);
  }
  if (context.camera.universal.shadows && context.camera.viewpoint.index) plan_shadows();
}

void UrpLights::plan_shadows() {
  std::vector<Bounds> receivers;
  for (const RenderItem& item : context_.list.items) {
    if (item.visible) receivers.push_back(item.bounds);
  }
  if (main_ != nullptr && main_->shadows && settings_.main_shadows) {
    context_.accountant.require_casters();
    main_shadows_ = plan_shadow_map(context_, *main_, receivers);
  }
  if (!settings_.additional_shadows ||
      (!renderer_.forward_plus && settings_.additional_lights != AdditionalLights::PerPixel))
    return;
  for (const Light* light : additional_) {
    if (!light->shadows || light->type == LightType::Directional) continue;
    context_.accountant.require_casters();
    if (auto map = plan_shadow_map(context_, *light, receivers))
      additional_shadows_.push_back(std::move(*map));
  }
}

std::shared_ptr<const Bindings> UrpLights::append_shadows(
    const std::shared_ptr<const Bindings>& globals) {
  const bool linear = context_.scene.linear;
  const Light main = main_ != nullptr ? *main_ : Light{.direction = {0, 0, -1}, .intensity = 0};
  // Skies and older shaders read the main light under the built-in pipeline's names.
  const auto lit = std::make_shared<Bindings>(light_bindings(main, linear, globals));
  lit->set("_MainLightPosition", towards(main));
  lit->set("_MainLightColor", radiance_of(main, linear));
  lit->set("_AdditionalLightsCount", glm::vec4(kMostObjectLights, 0, 0, 0));
  lit->set("unity_LightData", glm::vec4(0, 0, 1, 0));
  for (const char* name :
       {"_AdditionalLightsPosition", "_AdditionalLightsColor", "_AdditionalLightsAttenuation",
        "_AdditionalLightsSpotDir", "_AdditionalShadowParams"})
    lit->set(name, glm::vec4(0));
  bind_no_shadows(*lit);

  Bindings shadowed{.parent = lit};
  if (main_shadows_) append_main_shadows(lit, shadowed);
  if (!additional_shadows_.empty()) append_additional_shadows(lit, shadowed);
  return std::make_shared<Bindings>(std::move(shadowed));
}

void UrpLights::append_main_shadows(const std::shared_ptr<const Bindings>& lit,
                                    Bindings& bindings) const {
  const ShadowMap& map = main_shadows_.value();
  const ShadowLayout& layout = map.layout;
  const std::uint32_t target =
      context_.builder.add_target({"shadow_map", layout.width, layout.height});
  append_casters(context_, map, target, {}, caster_bindings(*main_, lit));
  context_.builder.copy_to_texture(target, Aspect::Depth, "_MainLightShadowmapTexture", bindings);
  const auto& values = layout.bindings.values;
  bindings.values["_MainLightWorldToShadow"] = values.at("unity_WorldToShadow");
  bindings.values["impasto_CascadeEnds"] = values.at("_LightSplitsFar");
  const glm::vec2 size(layout.width, layout.height);
  bindings.set("_MainLightShadowmapSize", glm::vec4(1.0F / size, size));
  // The strength, and the fade as a function of the distance.
  const glm::vec4 fade = values.at("_LightShadowData")[0];
  bindings.set("_MainLightShadowParams", glm::vec4(main_->shadow_strength, 0, fade.z, fade.w));
}

void UrpLights::append_additional_shadows(const std::shared_ptr<const Bindings>& lit,
                                          Bindings& bindings) {
  // The atlas is halved each way until every view has a square of its own.
  std::size_t slices = 0;
  for (const ShadowMap& map : additional_shadows_) slices += map.layout.views.size();
  std::size_t columns = 1;
  while (columns * columns < slices) columns *= 2;
  const int cell = std::max(settings_.additional_shadow_atlas / static_cast<int>(columns), 1);
  const int side = cell * static_cast<int>(columns);
  const std::uint32_t target = context_.builder.add_target({"shadow_map", side, side});
  std::vector<glm::vec4>& matrices = bindings.values["_AdditionalLightsWorldToShadow"];
  std::size_t slice = 0;
  for (ShadowMap& map : additional_shadows_) {
    const bool is_sampled = slice + map.layout.views.size() <= kMostShadowSlices;
    if (is_sampled) first_slices_[map.light] = slice;
    for (ShadowView& view : map.layout.views) {
      view.viewport = {static_cast<int>(slice % columns) * cell,
                       static_cast<int>(slice / columns) * cell, cell, cell};
      ++slice;
      const glm::mat4 to_map =
          to_atlas(view.viewport, side) * view.view.projection * view.view.world_to_view;
      if (is_sampled) matrices.insert(matrices.end(), {to_map[0], to_map[1], to_map[2], to_map[3]});
    }
    append_casters(context_, map, target, {"_CASTING_PUNCTUAL_LIGHT_SHADOW"},
                   caster_bindings(*map.light, lit));
  }
  context_.builder.copy_to_texture(target, Aspect::Depth, "_AdditionalLightsShadowmapTexture",
                                   bindings);
}

Keywords UrpLights::keywords_for(const RenderItem& item, const PassRef& pass) const {
  Keywords keywords;
  if (!additional_.empty()) {
    keywords.insert(renderer_.forward_plus ||
                            settings_.additional_lights == AdditionalLights::PerPixel
                        ? "_ADDITIONAL_LIGHTS"
                        : "_ADDITIONAL_LIGHTS_VERTEX");
  }
  if (!item.opaque() && !renderer_.transparents_receive_shadows) return keywords;
  if (!additional_shadows_.empty()) keywords.insert("_ADDITIONAL_LIGHT_SHADOWS");
  if (!main_shadows_) return keywords;
  constexpr const char* kShadows = "_MAIN_LIGHT_SHADOWS";
  constexpr const char* kCascades = "_MAIN_LIGHT_SHADOWS_CASCADE";
  const bool cascades =
      main_shadows_->layout.views.size() > 1 && item.technique->takes(pass, {kCascades});
  if (cascades) keywords.insert(kCascades);
  // A shader from before Unity 2021 has the two keywords in different sets, and wants both.
  if (!cascades || item.technique->takes(pass, {kShadows, kCascades})) keywords.insert(kShadows);
  return keywords;
}

void UrpLights::add_object_lights(const RenderItem& item, Draw& draw) const {
  if (!draw.program->uses("unity_LightData")) return;
  Lights lights = selector_.ranked(item);
  std::erase(lights, main_);
  const std::size_t most = additional_.empty() ? 0
                           : renderer_.forward_plus
                               ? kMostObjectLights
                               : static_cast<std::size_t>(settings_.lights_per_object);
  lights.resize(std::min({lights.size(), most, kMostObjectLights}));
  const bool has_main = main_ == nullptr || shines_on(*main_, item);
  if (lights.empty() && has_main) return;
  // The count of additional lights, and whether the main light shines on it.
  draw.bindings.set("unity_LightData", glm::vec4(0, lights.size(), has_main ? 1 : 0, 0));
  auto& values = draw.bindings.values;
  for (const Light* light : lights) {
    const bool is_directional = light->type == LightType::Directional;
    values["_AdditionalLightsPosition"].push_back(is_directional ? towards(*light)
                                                                 : glm::vec4(light->position, 1));
    values["_AdditionalLightsColor"].push_back(radiance_of(*light, context_.scene.linear));
    values["_AdditionalLightsAttenuation"].push_back(attenuation_of(*light));
    values["_AdditionalLightsSpotDir"].push_back(towards(*light));
    const auto slice = first_slices_.find(light);
    values["_AdditionalShadowParams"].emplace_back(
        light->shadow_strength, 0, light->type == LightType::Point ? 1 : 0,
        slice != first_slices_.end() ? static_cast<float>(slice->second) : -1);
  }
}

}  // namespace impasto
