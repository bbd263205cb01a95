#include "material_values.h"

#include <algorithm>

#include "color.h"
#include "drawers.h"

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

}  // namespace

Material complete_material(const Material& material, const Globals& globals) {
  Material complete = material;
  if (material.drawers_set_keywords && has_rendering_modes(*material.shader))
    apply_standard_editor(complete);
  add_defaults(*material.shader, complete);
  for (const Property& property : material.shader->properties) {
    if (material.drawers_set_keywords && !property.is_texture())
      apply_drawers(property, complete.values.at(property.name).x, complete.keywords);
  }
  for (const auto& [name, value] : globals.values) complete.values.emplace(name, value);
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

Bindings material_bindings(const Material& material, bool linear) {
  Bindings bindings;
  for (const auto& [name, map] : material.textures) {
    if (!map.texture) continue;
    bind_texture(bindings, name, {map.texture, map.sampler, linear && map.srgb}, map.texture->width,
                 map.texture->height);
    bindings.set(name + "_ST", glm::vec4(map.tiling, map.offset));
    bindings.set(name + "_HDR", glm::vec4(1, 1, 0, 0));
  }
  for (const auto& [name, value] : material.values) {
    const Property* property = nullptr;
    for (const Shader* shader = material.shader.get(); shader != nullptr && property == nullptr;
         shader = shader->fallback.get()) {
      property = shader->property(name);
    }
    const bool is_srgb =
        property != nullptr && !material.linear_values.contains(name) &&
        (property->attribute("Gamma") != nullptr ||
         (property->type == PropertyType::Color && property->attribute("HDR") == nullptr));
    bindings.set(name, in_color_space(value, linear && is_srgb));
  }
  return bindings;
}

}  // namespace impasto
