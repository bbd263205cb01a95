#include "light_selection.h"

#include <algorithm>

#include "lights.h"

namespace impasto {
namespace {

float brightness_of(const Light& light) {
  return glm::dot(light.color, glm::vec3(0.3F, 0.59F, 0.11F)) * light.intensity;
}

}  // namespace

float falloff_at(const Light& light, const glm::vec3& place) {
  if (light.type == LightType::Directional) return 1;
  const glm::vec3 offset = (place - light.position) / light.range;
  return 1 / (1 + kQuadraticFalloff * glm::dot(offset, offset));
}

LightSelector::LightSelector(const Scene& scene, const Volume& in_view)
    : pixel_lights_(scene.pixel_lights) {
  for (const Light& light : scene.lights) {
    if (LightReach reach(light); light.intensity != 0 && reach.touches(in_view))
      lights_.push_back(std::move(reach));
  }
  for (const LightReach& reach : lights_) {
    const Light& light = reach.light();
    if (light.type == LightType::Directional &&
        light.render_mode != LightRenderMode::NotImportant &&
        (main_ == nullptr || brightness_of(light) > brightness_of(*main_)))
      main_ = &light;
  }
}

Lights LightSelector::ranked(const DrawItem& item) const {
  const Bounds& bounds = item.bounds;
  Lights found;
  for (const LightReach& reach : lights_) {
    if (shines_on(reach.light(), item) && reach.touches(bounds)) found.push_back(&reach.light());
  }
  std::ranges::stable_sort(found, std::greater{}, [&](const Light* light) {
    return std::pair(light->render_mode == LightRenderMode::Important,
                     brightness_of(*light) * falloff_at(*light, bounds.centre()));
  });
  return found;
}

ObjectLights LightSelector::forward(const DrawItem& item, bool adds_passes) const {
  ObjectLights lights;
  int room = pixel_lights_ - (main_ != nullptr ? 1 : 0);
  for (const Light* light : ranked(item)) {
    if (light == main_) continue;
    if (adds_passes && (light->render_mode == LightRenderMode::Important ||
                        (light->render_mode == LightRenderMode::Auto && room > 0))) {
      lights.pixel.push_back(light);
      --room;
    } else if (light->type == LightType::Point && lights.vertex.size() < kForwardVertexLights) {
      lights.vertex.push_back(light);
    } else {
      lights.harmonic.push_back(light);
    }
  }
  return lights;
}

}  // namespace impasto
