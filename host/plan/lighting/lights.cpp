#include "lights.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "color.h"
#include "material_values.h"

namespace impasto {
namespace {

// A lookup texture that holds `value(uv)` for the centre of each texel.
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

// Attenuation, looked up by (distance / range)². It fades to nothing over the last fifth of the
// range, which is the last 0.36 of the table.
TextureBinding falloff_table() {
  static const auto kTable = tabulate(1024, 1, [](glm::vec2 at) {
    return glm::clamp((0.999F - at.x) / 0.36F, 0.0F, 1.0F) / (1 + kQuadraticFalloff * at.x);
  });
  return table_binding(kTable);
}

// A disc with a soft edge, which gives a spot light its round shape.
TextureBinding spot_cookie() {
  static const auto kTable = tabulate(128, 128, [](glm::vec2 at) {
    return 1 - glm::smoothstep(0.75F, 0.98F, glm::length(at * 2.0F - 1.0F));
  });
  return table_binding(kTable);
}

glm::vec4 light_color(const Light& light, bool linear) {
  return in_color_space({light.color * light.intensity, light.intensity}, linear);
}

// As `_WorldSpaceLightPos0`: the direction towards a directional light with w = 0, or a position
// with w = 1.
glm::vec4 light_place(const Light& light) {
  return light.type == LightType::Directional ? glm::vec4(-unit_or(light.direction, {0, 0, 1}), 0)
                                              : glm::vec4(light.position, 1);
}

float quadratic_falloff(const Light& light) {
  return light.type == LightType::Directional ? 0 : kQuadraticFalloff / (light.range * light.range);
}

// A spot is at full strength over the inner half of its cone, and fades to the edge. These are the
// cosine at the edge, and the rate of that fade.
glm::vec2 cone_fade(const Light& light) {
  if (light.type != LightType::Spot) return {-1, 1};
  const float edge = std::cos(glm::radians(light.spot_angle) / 2);
  return {edge, 1 / (std::cos(glm::radians(light.spot_angle) / 4) - edge)};
}

// Diffuse light as a polynomial of second degree in the normal n, for each of red, green and blue.
// It is always linear, and is laid out as Unity's shaders read it.
class Harmonics {
 public:
  // A gradient is a parabola in y through its three colours. Light from all round is averaged over
  // a hemisphere, which keeps 2/3 of its linear part and 1/4 of its quadratic part.
  explicit Harmonics(const Scene& scene) {
    const auto decoded = [](const glm::vec3& color) {
      return glm::vec3(in_color_space({color, 1}, true));
    };
    const glm::vec3 sky = decoded(scene.ambient);
    const glm::vec3 equator =
        scene.ambient_gradient ? decoded(scene.ambient_gradient->equator) : sky;
    const glm::vec3 ground = scene.ambient_gradient ? decoded(scene.ambient_gradient->ground) : sky;
    const glm::vec3 slope = (sky - ground) / 3.0F;
    const glm::vec3 bend = ((sky + ground) / 2.0F - equator) / 4.0F;
    for (int c = 0; c < 3; ++c) {  // y² is (1 − z² − (x² − y²)) / 2.
      a_[c] = {0, slope[c], 0, equator[c] + 1.5F * bend[c]};
      b_[c].z = c_[c] = -bend[c] / 2;
    }
  }

  // With k = n·d, the first three bands of max(k, 0) sum to 3/32 + k/2 + 15k²/32 (Ramamoorthi and
  // Hanrahan, 2001). That is 17/16 facing the light, and is scaled to 1. Since n is of unit length,
  // k² needs only z² and x² − y² of its three squares.
  void add(const glm::vec3& color, const glm::vec3& d) {
    constexpr float kConstant = 3.0F / 34, kLinear = 8.0F / 17, kSquare = 15.0F / 34;
    const float level = (d.x * d.x + d.y * d.y) / 2;
    for (int c = 0; c < 3; ++c) {
      a_[c] += color[c] * glm::vec4(kLinear * d, kConstant + kSquare * level);
      b_[c] += color[c] * kSquare *
               glm::vec4(2 * d.x * d.y, 2 * d.y * d.z, d.z * d.z - level, 2 * d.z * d.x);
    }
    c_ += color * kSquare * (d.x * d.x - d.y * d.y) / 2.0F;
  }

  void bind(Bindings& bindings) const {
    for (int c = 0; c < 3; ++c) {
      bindings.set(std::string("unity_SHA") + "rgb"[c], a_[c]);
      bindings.set(std::string("unity_SHB") + "rgb"[c], b_[c]);
    }
    bindings.set("unity_SHC", glm::vec4(c_, 1));
  }

 private:
  glm::mat3x4 a_{0};  // The factors of x, y, z and 1.
  glm::mat3x4 b_{0};  // Of xy, yz, z² and zx.
  glm::vec3 c_{0};    // Of x² − y².
};

// Unity packs a ForwardBase pass's vertex lights by component: one vector holds all four x, and so
// on.
void bind_four_lights(const Lights& lights, bool linear, Bindings& bindings) {
  glm::mat4 facts(0);  // A column for each light.
  std::vector colors(kVertexPassLights, glm::vec4(0));
  for (int i = 0; i < std::ssize(lights); ++i) {
    facts[i] = {lights[i]->position, quadratic_falloff(*lights[i])};
    colors[i] = light_color(*lights[i], linear);
  }
  facts = glm::transpose(facts);
  bindings.set("unity_4LightPosX0", facts[0]);
  bindings.set("unity_4LightPosY0", facts[1]);
  bindings.set("unity_4LightPosZ0", facts[2]);
  bindings.set("unity_4LightAtten0", facts[3]);
  bindings.values["unity_LightColor"] = std::move(colors);
}

}  // namespace

const char* light_keyword(const Light& light) {
  return light.type == LightType::Directional ? "DIRECTIONAL"
         : light.type == LightType::Point     ? "POINT"
                                              : "SPOT";
}

Bindings light_bindings(const Light& light, bool linear, std::shared_ptr<const Bindings> parent) {
  Bindings b{.parent = std::move(parent)};
  b.set("_LightColor0", light_color(light, linear));
  b.set("_WorldSpaceLightPos0", light_place(light));
  b.set("_LightPositionRange", glm::vec4(light.position, 1 / light.range));
  glm::mat4 to_light =
      glm::scale(glm::mat4(1), glm::vec3(1 / light.range)) *
      glm::inverse(basis_of(light.position, light.direction, any_up(light.direction)));
  if (light.type == LightType::Spot) {  // So that xy / w runs from −0.5 to 0.5 across the cone.
    for (int column = 0; column < 4; ++column)
      to_light[column].w = to_light[column].z * 2 * std::tan(glm::radians(light.spot_angle) / 2);
  }
  b.set("unity_WorldToLight", to_light);
  b.textures["_LightTexture0"] = light.type == LightType::Spot ? spot_cookie() : falloff_table();
  b.textures["_LightTextureB0"] = falloff_table();
  return b;
}

void add_ambient_bindings(const Scene& scene, Bindings& bindings) {
  Harmonics(scene).bind(bindings);
  bind_four_lights({}, scene.linear, bindings);
  // There are no reflection probes: the surroundings are the ambient colour.
  Texture surroundings{.kind = TextureKind::Cube, .layers = 6};
  for (int face = 0; face < 6; ++face) {
    surroundings.bytes.insert(
        surroundings.bytes.end(),
        {to_unorm8(scene.ambient.r), to_unorm8(scene.ambient.g), to_unorm8(scene.ambient.b), 255});
  }
  const TextureBinding cube{std::make_shared<Texture>(std::move(surroundings)), {}, scene.linear};
  for (const std::string probe : {"unity_SpecCube0", "unity_SpecCube1"}) {
    bindings.textures[probe] = cube;
    bindings.set(probe + "_HDR", glm::vec4(1, 1, 0, 0));
    bindings.set(probe + "_BoxMin", glm::vec4(0, 0, 0, 1));  // Its w is the first probe's share.
    bindings.set(probe + "_BoxMax", glm::vec4(0));
    bindings.set(probe + "_ProbePosition", glm::vec4(0));  // Its w turns box projection on.
  }
}

void add_forward_bindings(const Scene& scene, const ObjectLights& lights, const glm::vec3& place,
                          Bindings& bindings) {
  if (!lights.vertex.empty()) bind_four_lights(lights.vertex, scene.linear, bindings);
  if (lights.harmonic.empty()) return;
  Harmonics harmonics(scene);
  for (const Light* light : lights.harmonic) {
    const glm::vec4 source = light_place(*light);
    const glm::vec3 towards = unit_or(glm::vec3(source) - place * source.w, {0, 1, 0});
    const glm::vec2 fade = cone_fade(*light);
    const float in_cone = std::clamp(
        (std::max(glm::dot(-towards, light->direction), 0.0F) - fade.x) * fade.y, 0.0F, 1.0F);
    // The falloff dims the colour as the scene stores it, as it would at a pixel.
    const glm::vec4 arriving =
        light_color(*light, scene.linear) * falloff_at(*light, place) * in_cone;
    harmonics.add(in_color_space(arriving, !scene.linear), towards);
  }
  harmonics.bind(bindings);
}

void add_vertex_pass_bindings(const Lights& lights, bool linear, const View& view,
                              Bindings& bindings) {
  for (std::size_t i = 0; i < kVertexPassLights; ++i) {
    const Light light = i < lights.size() ? *lights[i] : Light{.intensity = 0};
    bindings.values["unity_LightColor"].push_back(light_color(light, linear));
    bindings.values["unity_LightPosition"].push_back(view.world_to_view * light_place(light));
    bindings.values["unity_SpotDirection"].push_back(view.world_to_view *
                                                     glm::vec4(-light.direction, 0));
    bindings.values["unity_LightAtten"].emplace_back(cone_fade(light), quadratic_falloff(light),
                                                     light.range * light.range);
  }
}

}  // namespace impasto
