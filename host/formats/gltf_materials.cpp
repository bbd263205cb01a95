#include "gltf_materials.h"

#include <fmt/core.h>

#include <algorithm>

#include "color.h"
#include "image_files.h"
#include "text.h"

namespace impasto {
namespace {

constexpr std::array<std::string_view, 3> kAlphaModes = {"OPAQUE", "MASK", "BLEND"};
constexpr const char* kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";

// Converts one of glTF's linear colour factors to the sRGB that `ModelMaterial` holds.
glm::vec4 to_srgb(const std::vector<double>& factor, double scale = 1) {
  glm::vec4 color(0, 0, 0, 1);
  for (int c = 0; c < std::min(static_cast<int>(factor.size()), 4); ++c) {
    color[c] = static_cast<float>(c < 3 ? linear_to_gamma(factor[c] * scale) : factor[c]);
  }
  return color;
}

float number_or(const tinygltf::Value& value, float otherwise) {
  return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : otherwise;
}

std::vector<double> numbers_or(const tinygltf::Value& value, std::vector<double> otherwise) {
  for (std::size_t i = 0; i < std::min(value.ArrayLen(), otherwise.size()); ++i)
    otherwise[i] = value.Get(static_cast<int>(i)).GetNumberAsDouble();
  return otherwise;
}

// A texture's reference inside an extension, which tinygltf leaves as JSON.
tinygltf::TextureInfo texture_info(const tinygltf::Value& value) {
  tinygltf::TextureInfo info;
  if (!value.Has("index")) return info;
  info.index = value.Get("index").GetNumberAsInt();
  if (value.Has("texCoord")) info.texCoord = value.Get("texCoord").GetNumberAsInt();
  if (value.Has("extensions"))
    info.extensions = value.Get("extensions").Get<tinygltf::Value::Object>();
  return info;
}

// The matrix of KHR_texture_transform; the identity if the extension is absent.
glm::mat3 uv_transform(const tinygltf::ExtensionMap& extensions) {
  const auto member = [&](const char* name) -> const tinygltf::Value& {
    return extension_member(extensions, "KHR_texture_transform", name);
  };
  const auto pair = [&](const char* name, float otherwise) {
    const tinygltf::Value& value = member(name);
    return value.ArrayLen() == 2 ? glm::vec2(number_or(value.Get(0), 0), number_or(value.Get(1), 0))
                                 : glm::vec2(otherwise);
  };
  const glm::vec2 scale = pair("scale", 1);
  const float angle = number_or(member("rotation"), 0);
  return {glm::vec3(std::cos(angle), -std::sin(angle), 0) * scale.x,
          glm::vec3(std::sin(angle), std::cos(angle), 0) * scale.y,
          glm::vec3(pair("offset", 0), 1)};
}

Sampler convert(const tinygltf::Sampler& source) {
  const auto wrap = [](int mode) {
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? Wrap::Clamp
           : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror
                                                           : Wrap::Repeat;
  };
  const int minify = source.minFilter;
  return {wrap(source.wrapS), wrap(source.wrapT),
          source.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST      ? Filter::Point
          : minify == TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR ? Filter::Trilinear
                                                                   : Filter::Bilinear,
          minify != TINYGLTF_TEXTURE_FILTER_NEAREST && minify != TINYGLTF_TEXTURE_FILTER_LINEAR};
}

class MaterialConverter {
 public:
  explicit MaterialConverter(const GltfDocument& document)
      : document_(document), gltf_(document.gltf) {}

  GltfMaterial convert_material(const tinygltf::Material& source, std::string name) {
    result_ = {{std::move(name)}};
    ModelMaterial& material = result_.material;
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    material.color = to_srgb(pbr.baseColorFactor);
    material.emission =
        to_srgb(source.emissiveFactor,
                number_or(extension_member(source.extensions, "KHR_materials_emissive_strength",
                                           "emissiveStrength"),
                          1));
    material.metallic = static_cast<float>(pbr.metallicFactor);
    material.smoothness = static_cast<float>(1 - pbr.roughnessFactor);
    material.normal_scale = static_cast<float>(source.normalTexture.scale);
    material.cutoff = static_cast<float>(source.alphaCutoff);
    material.occlusion = static_cast<float>(source.occlusionTexture.strength);
    const std::optional<std::size_t> mode = find_name(kAlphaModes, source.alphaMode);
    if (!mode) {
      document_.fail_here(fmt::format("material '{}' has the unknown alphaMode '{}'", material.name,
                                      source.alphaMode),
                          suggest(source.alphaMode, kAlphaModes));
    }
    material.alpha = static_cast<AlphaMode>(*mode);
    material.double_sided = source.doubleSided;
    material.unlit = source.extensions.contains("KHR_materials_unlit");
    if (source.extensions.contains(kSpecularGlossiness)) {
      convert_specular(source.extensions);
    } else {
      material.color_map = texture(pbr.baseColorTexture, Attribute::Uv0, true);
      material.gloss_map = texture(pbr.metallicRoughnessTexture, kGlossMapUvs, false);
    }
    material.normal_map = texture(source.normalTexture, kNormalMapUvs, false);
    material.occlusion_map = texture(source.occlusionTexture, kOcclusionMapUvs, false);
    material.emission_map = texture(source.emissiveTexture, kEmissionMapUvs, true);
    // Without its map, the emission factor would make the whole surface glow.
    if (source.emissiveTexture.index >= 0 && !material.emission_map.texture) material.emission = {};
    if (source.extensions.contains("KHR_materials_transmission")) {
      document_.warn_here(fmt::format(
          "material '{}' is drawn without the transparency of KHR_materials_transmission",
          material.name));
    }
    share_uvs();
    return result_;
  }

 private:
  void convert_specular(const tinygltf::ExtensionMap& extensions) {
    const auto member = [&](const char* name) -> const tinygltf::Value& {
      return extension_member(extensions, kSpecularGlossiness, name);
    };
    ModelMaterial& material = result_.material;
    material.color = to_srgb(numbers_or(member("diffuseFactor"), {1, 1, 1, 1}));
    material.specular = to_srgb(numbers_or(member("specularFactor"), {1, 1, 1}));
    material.smoothness = number_or(member("glossinessFactor"), 1);
    material.color_map = texture(texture_info(member("diffuseTexture")), Attribute::Uv0, true);
    material.gloss_map =
        texture(texture_info(member("specularGlossinessTexture")), kGlossMapUvs, true);
  }

  // If all maps use the same coordinates, keeps just one copy, in UV set 0, where Unity's shaders
  // look. Otherwise marks the material as needing a set for each map.
  void share_uvs() {
    GltfUvLayout& uvs = result_.uvs;
    if (uvs.empty()) return;
    const GltfCoordinates first = uvs.begin()->second;
    result_.material.own_map_uvs =
        std::ranges::any_of(uvs, [&](const auto& entry) { return entry.second != first; });
    if (!result_.material.own_map_uvs) uvs = {{Attribute::Uv0, first}};
  }

  // Converts a texture reference, and records that the mesh must put its coordinates in `uvs`.
  template <typename Info>
  MaterialTexture texture(const Info& info, Attribute uvs, bool srgb) {
    if (info.index < 0) return {};
    const tinygltf::Value& other_set =
        extension_member(info.extensions, "KHR_texture_transform", "texCoord");
    result_.uvs[uvs] = {other_set.IsInt() ? other_set.GetNumberAsInt() : info.texCoord,
                        uv_transform(info.extensions)};
    const tinygltf::Texture& source = document_.at(gltf_.textures, info.index, "texture");
    if (source.source < 0) {
      const std::string problem =
          fmt::format("texture {} has no image but an extension's, and is left out", info.index);
      document_.warn_here(problem, "missing-texture");
      return {.problem = problem};
    }
    MaterialTexture map{.srgb = srgb};
    if (source.sampler >= 0)
      map.sampler = convert(document_.at(gltf_.samplers, source.sampler, "sampler"));
    set_image(map, image(source.source), document_.image_name(source.source));
    return map;
  }

  std::shared_ptr<const Texture> image(int index) {
    const auto [entry, is_new] = images_.try_emplace(index);
    if (!is_new) return entry->second;
    return entry->second = optional_image(document_.image_bytes(index), document_.image_name(index),
                                          document_.where, document_.diagnostics());
  }

  const GltfDocument& document_;
  const tinygltf::Model& gltf_;
  std::map<int, std::shared_ptr<const Texture>> images_;
  GltfMaterial result_;
};

}  // namespace

std::vector<GltfMaterial> gltf_materials(const GltfDocument& document) {
  MaterialConverter converter(document);
  std::vector<GltfMaterial> materials;
  for (const tinygltf::Material& source : document.gltf.materials) {
    materials.push_back(converter.convert_material(
        source, source.name.empty() ? fmt::format("material {}", materials.size()) : source.name));
  }
  materials.emplace_back();
  return materials;
}

}  // namespace impasto
