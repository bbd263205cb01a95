#include "light_reader.h"

#include <algorithm>
#include <cstring>

#include "color.h"

namespace impasto {
namespace {

// Unity's numbers for the types of light. The later ones are areas, which are only ever baked.
constexpr std::array kLightTypes = {LightType::Spot, LightType::Directional, LightType::Point};

// The colour of a black body, with its brightest channel at 1. The place in the CIE 1960 diagram
// is Krystek's approximation (1985).
glm::vec3 color_of_temperature(float kelvin) {
  const glm::vec3 powers(1, kelvin, kelvin * kelvin);
  const float u = glm::dot(powers, {0.860117757F, 1.54118254e-4F, 1.28641212e-7F}) /
                  glm::dot(powers, {1, 8.42420235e-4F, 7.08145163e-7F});
  const float v = glm::dot(powers, {0.317398726F, 4.22806245e-5F, 4.20481691e-8F}) /
                  glm::dot(powers, {1, -2.89741816e-5F, 1.61456053e-7F});
  const glm::vec3 xyz(3 * u, 2 * v, 4 - u - 10 * v);
  glm::vec3 color = glm::max(xyz * glm::mat3(3.2406F, -1.5372F, -0.4986F, -0.9689F, 1.8758F,
                                             0.0415F, 0.0557F, -0.2040F, 1.0570F),
                             0.0F);
  color /= std::max({color.r, color.g, color.b});
  for (int c = 0; c < 3; ++c) color[c] = static_cast<float>(linear_to_gamma(color[c]));
  return color;
}

Light light_from(const GameObject& object, const UnityObject& fields,
                 const ProjectSettings& settings) {
  const bool is_urp = settings.pipeline == Pipeline::Universal;
  const Field shadows = fields["m_Shadows"];
  const int resolution = shadows["m_Resolution"].integer(-1, -1, 3);
  Light light{
      .type = kLightTypes.at(fields["m_Type"].integer(2, 0, 2)),
      .position = object.world[3],
      .direction = rotation_of(object.world)[2],
      .color = fields["m_Color"].color(glm::vec4(1)),
      .intensity = fields["m_Intensity"].number(1, 0, 1e9F),
      .range = fields["m_Range"].number(10, 1e-4F, 1e9F),
      .spot_angle = fields["m_SpotAngle"].number(30, 1, 179),
      .shadows = settings.shadows && shadows["m_Type"].flag(),
      .shadow_map_size = resolution < 0 || is_urp ? settings.shadow_map_size : 512 << resolution,
      .render_mode =
          fields["m_RenderMode"].choice(LightRenderMode::Auto, LightRenderMode::NotImportant),
      .culling_mask = fields["m_CullingMask"].mask(),
      .shadow_strength = shadows["m_Strength"].number(1, 0, 1)};
  // Unity 4's shaders doubled all light, so Unity doubles the intensity when it opens such a scene.
  if (fields["m_ActuallyLightmapped"] && !fields["m_BounceIntensity"]) light.intensity *= 2;
  if (fields["m_InnerSpotAngle"])
    light.inner_spot_angle = fields["m_InnerSpotAngle"].number(0, 0, light.spot_angle);
  if (is_urp && fields["m_UseColorTemperature"].flag())
    light.color *= color_of_temperature(fields["m_ColorTemperature"].number(6570, 1000, 20000));
  if (settings.linear && settings.linear_light_intensity && !is_urp)
    light.intensity = static_cast<float>(linear_to_gamma(light.intensity));
  return light;
}

// The mean colour of some of a texture's rows, or of a cube's faces.
glm::vec3 mean_color(const Texture& texture, float from, float to) {
  constexpr int kSamples = 499;  // A prime, so that the samples do not fall in one column.
  const std::size_t texels = texture.bytes.size() / texel_bytes(texture.format);
  glm::vec3 sum(0);
  for (int i = 0; i < kSamples; ++i) {
    const auto texel =
        static_cast<std::size_t>(glm::mix(from, to, (static_cast<float>(i) + 0.5F) / kSamples) *
                                 static_cast<double>(texels));
    const std::uint8_t* bytes = &texture.bytes[texel * texel_bytes(texture.format)];
    glm::vec3 color = glm::vec3(bytes[0], bytes[1], bytes[2]) / 255.0F;
    if (texture.format == TexelFormat::Rgba32F) {
      std::memcpy(&color, bytes, sizeof color);
      for (int c = 0; c < 3; ++c) color[c] = static_cast<float>(linear_to_gamma(color[c]));
    }
    sum += color;
  }
  return sum / float{kSamples};
}

// The light from above, from the sides and from below that a sky gives; nothing for an unknown
// shader.
std::optional<glm::mat3> light_of_sky(const Material& sky) {
  const auto value = [&](const char* name) {
    const Property* property = sky.shader->property(name);
    return glm::vec3(sky.values.contains(name) ? sky.values.at(name)
                     : property != nullptr     ? property->value
                                               : glm::vec4(0.5F));
  };
  const auto mean = [&](const char* name, float from = 0, float to = 1) {
    const auto map = sky.textures.find(name);
    const glm::vec3 color = map != sky.textures.end() && map->second.texture
                                ? mean_color(*map->second.texture, from, to)
                                : glm::vec3(0.5F);
    return color * value("_Tint") * 2.0F;
  };
  const Shader& shader = *sky.shader;
  glm::mat3 light;
  if (is_built_in(shader, "Skybox/Procedural")) {
    light = {value("_SkyTint") * 0.6F + 0.2F,
             glm::mix(value("_SkyTint"), value("_HorizonColor"), 0.5F) * 0.7F,
             value("_GroundColor")};
  } else if (is_built_in(shader, "Skybox/6 Sided")) {
    light = {mean("_UpTex"),
             (mean("_FrontTex") + mean("_BackTex") + mean("_LeftTex") + mean("_RightTex")) / 4.0F,
             mean("_DownTex")};
  } else if (is_built_in(shader, "Skybox/Cubemap")) {
    light = {mean("_Tex", 2.0F / 6, 3.0F / 6),
             (mean("_Tex", 0, 2.0F / 6) + mean("_Tex", 4.0F / 6, 1)) / 2.0F,
             mean("_Tex", 3.0F / 6, 4.0F / 6)};
  } else if (is_built_in(shader, "Skybox/Panoramic")) {
    light = {mean("_MainTex", 0.7F, 1), mean("_MainTex", 0.3F, 0.7F), mean("_MainTex", 0, 0.3F)};
  } else {
    return {};
  }
  return light * value("_Exposure").x;
}

void read_ambient(const Field& fields, Scene& scene) {
  enum class Mode { Skybox, Gradient, Flat = 3 };
  const Mode mode = fields["m_AmbientLight"]
                        ? Mode::Flat
                        : fields["m_AmbientMode"].choice(Mode::Skybox, Mode::Flat);
  glm::mat3 light{
      glm::vec3(
          fields.either("m_AmbientSkyColor", "m_AmbientLight").color({0.212F, 0.227F, 0.259F, 1})),
      glm::vec3(fields["m_AmbientEquatorColor"].color({0.114F, 0.125F, 0.133F, 1})),
      glm::vec3(fields["m_AmbientGroundColor"].color({0.047F, 0.043F, 0.035F, 1}))};
  const bool from_sky = mode == Mode::Skybox && scene.skybox;
  if (from_sky)
    light = light_of_sky(scene.materials[*scene.skybox]).value_or(light) *
            fields["m_AmbientIntensity"].number(1);
  scene.ambient = light[0];
  if (from_sky || mode == Mode::Gradient) scene.ambient_gradient = {light[1], light[2]};
}

}  // namespace

void read_lights(const SceneContext& context, const UnityObject* sun) {
  context.for_each_enabled(
      ClassId::Light, "Light", [&](const GameObject& object, const UnityObject& fields) {
        if (object.problem)
          return context.approximate(object.path,
                                     "its light is not drawn: " + object.problem->message);
        if (fields["m_Lightmapping"].integer() == 2 ||
            fields["m_Type"].integer() >= std::ssize(kLightTypes))
          return context.approximate(object.path, "its light is only baked, and is not drawn");
        context.scene.lights.push_back(light_from(object, fields, context.settings));
        if (&fields == sun) context.scene.universal.sun = context.scene.lights.size() - 1;
        if (!fields["m_Cookie"].reference().is_null())
          context.approximate(object.path, "its light's cookie is not drawn");
        if (fields["m_DrawHalo"].flag() || !fields["m_Flare"].reference().is_null())
          context.approximate(object.path, "its light's halo or flare is not drawn");
      });
}

void read_render_settings(const SceneContext& context, const Field& fields) {
  Scene& scene = context.scene;
  if (!fields["m_SkyboxMaterial"].reference().is_null())
    scene.skybox = context.resources.fixed_material(fields["m_SkyboxMaterial"]);
  read_ambient(fields, scene);
  if (!fields["m_Fog"].flag()) return;
  const Fog usual;
  scene.fog = {
      static_cast<FogMode>(fields["m_FogMode"].integer(3, 1, 3) - 1),
      fields["m_FogColor"].color(usual.color), fields["m_FogDensity"].number(usual.density),
      fields["m_LinearFogStart"].number(usual.start), fields["m_LinearFogEnd"].number(usual.end)};
}

}  // namespace impasto
