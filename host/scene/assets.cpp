#include "assets.h"

#include <algorithm>

#include "images.h"

namespace impasto {

Assets::Assets(const LoadOptions& options, Diagnostics& diagnostics)
    : diagnostics_(diagnostics), shaders_(diagnostics) {
  if (options.shader) chosen_shader_ = shaders_.find(*options.shader, {}, {});
}

const Model& Assets::model(const ModelRequest& request) {
  const auto known = models_.find(request.file);
  return known != models_.end() ? known->second
                                : models_[request.file] = load_model(request, diagnostics_);
}

std::shared_ptr<const Texture> Assets::image(const std::filesystem::path& file,
                                             const SourceLocation& named_at) {
  std::shared_ptr<const Texture>& image = images_[file];
  if (!image) image = std::make_shared<Texture>(load_image(file, named_at));
  return image;
}

Material Assets::from_model(const ModelMaterial& source) {
  Material material{.name = source.name, .values = {{"_Color", source.color}}};
  if (source.color_map.texture) material.textures["_MainTex"] = source.color_map;
  if (chosen_shader_) return with_chosen_shader(std::move(material));

  material.shader = shaders_.built_in("Standard");
  const auto set = [&](const char* name, auto value) {
    material.values[name] = {static_cast<float>(value), 0, 0, 0};
  };
  set("_Mode", static_cast<int>(source.alpha));  // Opaque, Cutout and Fade, in the same order.
  set("_Cutoff", source.cutoff);
  set("_Metallic", source.metallic);
  set("_Glossiness", source.smoothness);
  set("_BumpScale", source.normal_scale);
  set("_Cull", source.double_sided ? 0 : 2);
  set("_Unlit", source.unlit);
  set("_VertexColors", source.vertex_colors);
  material.values["_EmissionColor"] = {source.emission, 1};
  for (const auto& [name, map] : {std::pair{"_BumpMap", &source.normal_map},
                                  {"_EmissionMap", &source.emission_map},
                                  {"_MetalRoughMap", &source.metal_rough_map}}) {
    if (map->texture) material.textures[name] = *map;
  }
  return material;
}

Material Assets::with_chosen_shader(Material material) const {
  if (!chosen_shader_) return material;
  material.shader = chosen_shader_;
  const std::vector<Property>& properties = chosen_shader_->properties;
  const auto first_2d = std::ranges::find(properties, PropertyType::Texture2D, &Property::type);
  const auto main = material.textures.find("_MainTex");
  if (main != material.textures.end() && chosen_shader_->property("_MainTex") == nullptr &&
      first_2d != properties.end()) {
    material.textures.emplace(first_2d->name, main->second);
  }
  return material;
}

}  // namespace impasto
