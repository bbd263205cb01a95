#include "lights.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "color.h"
#include "material_values.h"

namespace impasto {
namespace {

constexpr float kQuadraticFalloff = 25;  // At the light's range.

template <typename Value>
std::shared_ptr<const Texture> tabulate(int width, int height, Value value) {
  Texture texture{.format = TexelFormat::Rgba32F, .width = width, .height = height};
  for (int i = 0; i < width * height; ++i) {
    const glm::vec4 texel(
        value((glm::vec2(i % width, i / width) + 0.5F) / glm::vec2(width, height)));
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&texel);
    texture.bytes.insert(texture.bytes.end(), bytes, bytes + sizeof texel);
  }
  return std::make_shared<Texture>(std::move(texture));
}

TextureBinding table_binding(const std::shared_ptr<const Texture>& texture) {
  return {texture, {Wrap::Clamp, Wrap::Clamp, Filter::Bilinear, false}};
}

// By the squared distance over the squared range; it fades to nothing over the last fifth.
TextureBinding falloff_table() {
  static const auto kTable = tabulate(1024, 1, [](glm::vec2 at) {
    return glm::clamp((0.999F - at.x) / 0.36F, 0.0F, 1.0F) / (1 + kQuadraticFalloff * at.x);
  });
  return table_binding(kTable);
}

TextureBinding spot_cookie() {
  static const auto kTable = tabulate(128, 128, [](glm::vec2 at) {
    return 1 - glm::smoothstep(0.75F, 0.98F, glm::length(at * 2.0F - 1.0F));
  });
  return table_binding(kTable);
}

glm::vec4 light_color(const Light& light, bool linear) {
  return in_color_space({light.color * light.intensity, light.intensity}, linear);
}

glm::vec4 light_place(const Light& light) {
  return light.type == LightType::Directional ? glm::vec4(-unit_or(light.direction, {0, 0, 1}), 0)
                                              : glm::vec4(light.position, 1);
}

}  // namespace

const Light* main_light(const Scene& scene) {
  const auto brightness = [](const Light& l) {
    return (l.color.r + l.color.g + l.color.b) * l.intensity;
  };
  const Light* best = nullptr;
  for (const Light& light : scene.lights) {
    if (light.type == LightType::Directional &&
        (best == nullptr || brightness(light) > brightness(*best)))
      best = &light;
  }
  return best;
}

const char* light_keyword(const Light& light) {
  return light.type == LightType::Directional ? "DIRECTIONAL"
         : light.type == LightType::Point     ? "POINT"
                                              : "SPOT";
}

bool reaches(const Light& light, const Bounds& bounds) {
  return light.type == LightType::Directional ||
         (!bounds.empty() && glm::distance(glm::clamp(light.position, bounds.low, bounds.high),
                                           light.position) < light.range);
}

Bindings light_bindings(const Light& light, bool linear, std::shared_ptr<const Bindings> parent) {
  Bindings b{.parent = std::move(parent)};
  b.set("_LightColor0", light_color(light, linear));
  b.set("_WorldSpaceLightPos0", light_place(light));
  const glm::vec3 up =
      std::abs(light.direction.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1);
  glm::mat4 to_light = glm::scale(glm::mat4(1), glm::vec3(1 / light.range)) *
                       glm::inverse(basis_of(light.position, light.direction, up));
  if (light.type == LightType::Spot) {  // So that xy / w runs from −0.5 to 0.5 across the cone.
    for (int column = 0; column < 4; ++column)
      to_light[column].w = to_light[column].z * 2 * std::tan(glm::radians(light.spot_angle) / 2);
  }
  b.set("unity_WorldToLight", to_light);
  b.textures["_LightTexture0"] = light.type == LightType::Spot ? spot_cookie() : falloff_table();
  b.textures["_LightTextureB0"] = falloff_table();
  return b;
}

void add_base_bindings(const Scene& scene, const View& view, Bindings& bindings) {
  constexpr std::size_t kVertexLights = 8;
  const glm::vec4 ambient =
      in_color_space({scene.ambient, 1}, true);  // Harmonics are always linear.
  bindings.set("unity_SHAr", glm::vec4(0, 0, 0, ambient.r));
  bindings.set("unity_SHAg", glm::vec4(0, 0, 0, ambient.g));
  bindings.set("unity_SHAb", glm::vec4(0, 0, 0, ambient.b));
  // There are no reflection probes: the surroundings are the ambient colour.
  Texture surroundings{.kind = TextureKind::Cube, .layers = 6};
  for (int face = 0; face < 6; ++face) {
    surroundings.bytes.insert(
        surroundings.bytes.end(),
        {to_unorm8(scene.ambient.r), to_unorm8(scene.ambient.g), to_unorm8(scene.ambient.b), 255});
  }
  bindings.textures["unity_SpecCube0"] = {
      std::make_shared<Texture>(std::move(surroundings)), {}, scene.linear};
  bindings.set("unity_SpecCube0_HDR", glm::vec4(1, 1, 0, 0));

  const Light* sun = main_light(scene);
  bindings.set("impasto_MainLight", glm::vec4(sun != nullptr ? sun - scene.lights.data() : -1));
  for (std::size_t i = 0; i < kVertexLights; ++i) {
    const Light light = i < scene.lights.size() ? scene.lights[i] : Light{.intensity = 0};
    const bool spot = light.type == LightType::Spot;
    const float edge = std::cos(glm::radians(light.spot_angle) / 2);
    const float falloff =
        light.type == LightType::Directional ? 0 : kQuadraticFalloff / (light.range * light.range);
    bindings.values["unity_LightColor"].push_back(light_color(light, scene.linear));
    bindings.values["unity_LightPosition"].push_back(view.world_to_view * light_place(light));
    bindings.values["unity_SpotDirection"].push_back(view.world_to_view *
                                                     glm::vec4(-light.direction, 0));
    bindings.values["unity_LightAtten"].emplace_back(
        spot ? edge : -1, spot ? 1 / (std::cos(glm::radians(light.spot_angle) / 4) - edge) : 1,
        falloff, light.range * light.range);
  }
}

}  // namespace impasto
