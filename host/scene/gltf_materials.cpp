#include "gltf_materials.h"

#include <fmt/core.h>

#include <utility>

#include "color.h"
#include "images.h"

namespace impasto {
namespace {

// glTF's colour factors are linear.
glm::vec4 to_srgb(const std::vector<double>& factor, double scale = 1) {
  glm::vec4 color(0, 0, 0, 1);
  for (int c = 0; c < std::min(static_cast<int>(factor.size()), 4); ++c) {
    color[c] = static_cast<float>(c < 3 ? linear_to_srgb(factor[c] * scale) : factor[c]);
  }
  return color;
}

float number_or(const tinygltf::Value& value, float otherwise) {
  return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : otherwise;
}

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

class Converter {
 public:
  explicit Converter(const GltfDocument& document) : document_(document), gltf_(document.gltf) {}

  GltfMaterial convert_material(const tinygltf::Material& source, std::string name) {
    result_ = {{std::move(name)}};
    has_uvs_ = false;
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
    material.alpha = source.alphaMode == "MASK"    ? AlphaMode::Mask
                     : source.alphaMode == "BLEND" ? AlphaMode::Blend
                                                   : AlphaMode::Opaque;
    material.double_sided = source.doubleSided;
    material.unlit = source.extensions.contains("KHR_materials_unlit");
    material.color_map = texture(pbr.baseColorTexture, true);
    material.normal_map = texture(source.normalTexture, false);
    material.emission_map = texture(source.emissiveTexture, true);
    if (source.emissiveTexture.index >= 0 && !material.emission_map.texture) material.emission = {};
    material.metal_rough_map = texture(pbr.metallicRoughnessTexture, false);
    return result_;
  }

 private:
  template <typename Info>
  MaterialTexture texture(const Info& info, bool srgb) {
    if (info.index < 0) return {};
    const tinygltf::Value& other_set =
        extension_member(info.extensions, "KHR_texture_transform", "texCoord");
    const int set = other_set.IsInt() ? other_set.GetNumberAsInt() : info.texCoord;
    const glm::mat3 transform = uv_transform(info.extensions);
    if (std::exchange(has_uvs_, true) &&
        (set != result_.uv_set || transform != result_.uv_transform)) {
      document_.warn_here(fmt::format(
          "material '{}' has maps with different coordinates; only those like the first are used",
          result_.material.name));
      return {};
    }
    result_.uv_set = set;
    result_.uv_transform = transform;
    const tinygltf::Texture& source = document_.at(gltf_.textures, info.index, "texture");
    return {.texture = image(source.source),
            .sampler = source.sampler < 0
                           ? Sampler{}
                           : convert(document_.at(gltf_.samplers, source.sampler, "sampler")),
            .srgb = srgb};
  }

  std::shared_ptr<const Texture> image(int index) {
    const auto [entry, is_new] = images_.try_emplace(index);
    if (!is_new) return entry->second;
    const std::string bytes = document_.image_bytes(index);
    const std::string& uri = gltf_.images[index].uri;
    const std::string what =
        uri.empty() ? fmt::format("image {}", index) : fmt::format("'{}'", uri);
    if (bytes.empty()) {
      document_.warn_here(fmt::format("the texture {} is missing, and is left out", what),
                          "missing-texture");
      return nullptr;
    }
    return entry->second = std::make_shared<Texture>(decode_image(bytes, what, document_.where));
  }

  const GltfDocument& document_;
  const tinygltf::Model& gltf_;
  std::map<int, std::shared_ptr<const Texture>> images_;
  GltfMaterial result_;
  bool has_uvs_ = false;
};

}  // namespace

std::vector<GltfMaterial> gltf_materials(const GltfDocument& document) {
  Converter converter(document);
  std::vector<GltfMaterial> materials;
  for (const tinygltf::Material& source : document.gltf.materials) {
    materials.push_back(converter.convert_material(
        source, source.name.empty() ? fmt::format("material {}", materials.size()) : source.name));
  }
  materials.emplace_back();
  return materials;
}

}  // namespace impasto
