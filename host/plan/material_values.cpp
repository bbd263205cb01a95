#include "material_values.h"

#include <algorithm>

#include "color.h"
#include "drawers.h"
#include "surface_options.h"

namespace impasto {
namespace {

// The one-texel texture that a property's default names, such as "white". Any other name is grey.
std::shared_ptr<const Texture> default_texture(const Property& property) {
  static const std::map<std::string, std::array<std::uint8_t, 4>> kTexels = {
      {"white", {255, 255, 255, 255}},
      {"black", {0, 0, 0, 0}},
      {"red", {255, 0, 0, 0}},
      {"bump", {128, 128, 255, 255}},
      {"gray", {128, 128, 128, 128}}};
  // Shared, so that materials which differ only in numbers can share a dispatch.
  static const auto kTextures = [] {
    std::map<std::pair<std::string, PropertyType>, std::shared_ptr<const Texture>> textures;
    for (const auto& [name, texel] : kTexels) {
      for (const auto& [type, kind] : {std::pair{PropertyType::Texture2D, TextureKind::Flat},
                                       {PropertyType::Cube, TextureKind::Cube},
                                       {PropertyType::Texture3D, TextureKind::Volume},
                                       {PropertyType::Array2D, TextureKind::Array}}) {
        Texture texture{.kind = kind, .layers = kind == TextureKind::Cube ? 6 : 1};
        for (int i = 0; i < texture.layers; ++i)
          texture.bytes.insert(texture.bytes.end(), texel.begin(), texel.end());
        textures[{name, type}] = std::make_shared<Texture>(std::move(texture));
      }
    }
    return textures;
  }();
  return kTextures.at(
      {kTexels.contains(property.texture) ? property.texture : "gray", property.type});
}

// Does what Unity's inspector does for the Standard shaders: turns on a keyword for each map, and
// sets the blend, depth write and queue from `_Mode`. Those for particles have three further modes.
void apply_standard_editor(Material& material) {
  struct Mode {
    const char* keyword;
    BlendFactor src, dst;
    int queue;
    BlendOp op = BlendOp::Add;
  };
  // Cutout, Fade, Transparent; Additive, Subtractive, Modulate.
  constexpr std::array<Mode, 6> kModes = {
      {{"_ALPHATEST_ON", BlendFactor::One, BlendFactor::Zero, 2450},
       {"_ALPHABLEND_ON", BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha, 3000},
       {"_ALPHAPREMULTIPLY_ON", BlendFactor::One, BlendFactor::OneMinusSrcAlpha, 3000},
       {"_ALPHABLEND_ON", BlendFactor::SrcAlpha, BlendFactor::One, 3000},
       {"_ALPHABLEND_ON", BlendFactor::SrcAlpha, BlendFactor::One, 3000, BlendOp::RevSub},
       {"_ALPHAMODULATE_ON", BlendFactor::DstColor, BlendFactor::OneMinusSrcAlpha, 3000}}};
  const bool for_particles = material.shader->name != "Standard";
  for (const auto& [texture, keyword] : {std::pair{"_BumpMap", "_NORMALMAP"},
                                         {"_EmissionMap", "_EMISSIONMAP"},
                                         {"_OcclusionMap", "_OCCLUSIONMAP"},
                                         {"_MetallicGlossMap", "_METALLICGLOSSMAP"},
                                         {"_SpecGlossMap", "_SPECGLOSSMAP"},
                                         {"_MetalRoughMap", "_METALROUGHMAP"}}) {
    if (material.textures[texture].texture) material.keywords.insert(keyword);
  }
  const float number = material.values["_Mode"].x;
  if (!(number >= 1 && number <= (for_particles ? kModes.size() : 3))) return;
  const Mode& mode = kModes.at(static_cast<std::size_t>(number) - 1);
  material.keywords.insert(mode.keyword);
  material.values.emplace("_SrcBlend", static_cast<float>(mode.src));
  material.values.emplace("_DstBlend", static_cast<float>(mode.dst));
  if (for_particles) material.values.emplace("_BlendOp", static_cast<float>(mode.op));
  material.values.emplace("_ZWrite", mode.dst == BlendFactor::Zero ? 1 : 0);
  material.queue = material.queue.value_or(mode.queue);
}

float number_of(const Material& material, const std::string& name, float otherwise = 0) {
  if (const auto own = material.values.find(name); own != material.values.end())
    return own->second.x;
  const Property* property = material.shader->property(name);
  return property != nullptr ? property->value.x : otherwise;
}

// Turns on the keywords that the inspector of URP's own shaders keeps in step with their maps.
void apply_map_keywords(Material& material) {
  for (const auto& [texture, keyword] : {std::pair{"_BumpMap", "_NORMALMAP"},
                                         {"_EmissionMap", "_EMISSION"},
                                         {"_OcclusionMap", "_OCCLUSIONMAP"},
                                         {"_MetallicGlossMap", "_METALLICSPECGLOSSMAP"},
                                         {"_SpecGlossMap", "_METALLICSPECGLOSSMAP"}}) {
    if (material.textures[texture].texture) material.keywords.insert(keyword);
  }
  if (material.values.contains("_EmissionColor")) material.keywords.insert("_EMISSION");
  if (number_of(material, "_WorkflowMode", 1) == 0) material.keywords.insert("_SPECULAR_SETUP");
}

// Does what URP's inspector does with the surface options. A state that was saved with the material
// stands, since that is what a running game uses.
void apply_surface_options(Material& material) {
  const float blend = number_of(material, "_Blend");
  const SurfaceOptions options{
      number_of(material, "_Surface") != 0,
      blend >= 1 && blend <= 3 ? static_cast<BlendingMode>(blend) : BlendingMode::Alpha,
      number_of(material, "_AlphaClip") != 0,
      number_of(material, "_BlendModePreserveSpecular") != 0};
  std::map<std::string, glm::vec4>& values = material.values;
  std::set<std::string> keywords = keywords_of(options);
  if (values.contains("_SrcBlend") && values.contains("_DstBlend")) {
    // Before URP 14, alpha had no factors of its own.
    values.emplace("_SrcBlendAlpha", values.at("_SrcBlend"));
    values.emplace("_DstBlendAlpha", values.at("_DstBlend"));
    keywords.erase("_ALPHAPREMULTIPLY_ON");
  }
  if (const float control = number_of(material, "_ZWriteControl"); control != 0)
    values.emplace("_ZWrite", control == 1 ? 1 : 0);
  for (const auto& [name, value] : state_values_of(options)) values.emplace(name, value);
  material.keywords.merge(keywords);
  // A material that was saved before URP 14 has no such value, and no alpha-to-coverage.
  if (options.transparent || !options.alpha_clip) values["_AlphaToMask"] = glm::vec4(0);
  if (material.drawers_set_keywords) values.emplace("_AlphaToMask", 1);
  constexpr float kLargestOffset = 5000;
  const float offset = number_of(material, "_QueueOffset");
  material.queue = material.queue.value_or(
      queue_of(options) + (std::abs(offset) <= kLargestOffset ? static_cast<int>(offset) : 0));
  if (material.drawers_set_keywords && is_built_in(*material.shader)) apply_map_keywords(material);
}

}  // namespace

bool casts_shadows(const Material& material) {
  return !material.shader->has_surface_options ||
         number_of(material, "_CastShadows", number_of(material, "_Surface") == 0 ? 1 : 0) != 0;
}

Material complete_material(const Material& material, const Globals& globals) {
  Material complete = material;
  if (material.drawers_set_keywords && has_rendering_modes(*material.shader))
    apply_standard_editor(complete);
  if (material.shader->has_surface_options) apply_surface_options(complete);
  add_defaults(*material.shader, complete);
  for (const Property& property : material.shader->properties) {
    if (material.drawers_set_keywords && !property.is_texture())
      apply_drawers(property, complete.values.at(property.name).x, complete.keywords);
  }
  for (const auto& [name, list] : globals.lists) {
    if (!complete.values.contains(name)) complete.lists.emplace(name, list);
  }
  for (const auto& [name, value] : globals.values) {
    if (!material.lists.contains(name)) complete.values.emplace(name, value);
  }
  for (const auto& [name, map] : globals.textures) {
    if (!complete.textures[name].texture) complete.textures[name] = map;
  }
  return complete;
}

void add_defaults(const Shader& shader, Material& material) {
  for (const Property& property : shader.properties) {
    if (!property.is_texture()) {
      material.values.emplace(property.name, property.value);
    } else if (MaterialTexture& map = material.textures[property.name]; !map.texture) {
      map.texture = default_texture(property);
      map.srgb = property.texture != "bump" && !property.texture.starts_with("lineargr");
    }
  }
}

void bind_texture(Bindings& bindings, const std::string& name, const TextureBinding& texture,
                  int width, int height) {
  const glm::vec2 size(width, height);
  bindings.textures[name] = texture;
  bindings.set(name + "_TexelSize", glm::vec4(1.0F / size, size));
  bindings.set(name + "_ST", glm::vec4(1, 1, 0, 0));  // Unless a material tiles it.
}

bool is_srgb_value(const Material& material, const std::string& name) {
  const Property* property = nullptr;
  for (const Shader* shader = material.shader.get(); shader != nullptr && property == nullptr;
       shader = shader->fallback.get()) {
    property = shader->property(name);
  }
  return property != nullptr && !material.linear_values.contains(name) &&
         (property->attribute("Gamma") != nullptr ||
          (property->type == PropertyType::Color && property->attribute("HDR") == nullptr));
}

Bindings material_bindings(const Material& material, bool linear) {
  Bindings bindings;
  for (const auto& [name, map] : material.textures) {
    if (!map.texture) continue;
    bind_texture(bindings, name, {map.texture, map.sampler, linear && map.srgb}, map.texture->width,
                 map.texture->height);
    bindings.set(name + "_ST", glm::vec4(map.tiling, map.offset));
    bindings.set(name + "_HDR", glm::vec4(1, 1, 0, 0));
  }
  for (const auto& [name, value] : material.values)
    bindings.set(name, in_color_space(value, linear && is_srgb_value(material, name)));
  return bindings;
}

}  // namespace impasto
