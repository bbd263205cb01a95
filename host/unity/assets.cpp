#include "assets.h"

#include <algorithm>

#include "image_files.h"
#include "unity_model.h"
#include "unity_texture.h"

namespace impasto {

Assets::Assets(const LoadOptions& options, Diagnostics& diagnostics)
    : diagnostics_(diagnostics), shaders_(diagnostics) {
  if (options.shader) override_shader_ = shaders_.find(*options.shader, {}, {});
}

const Model& Assets::model(ModelRequest request) {
  request.project = {unity_import_scale, find_in_assets};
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

const MaterialTexture& Assets::unity_texture(const std::filesystem::path& file,
                                             const SourceLocation& named_at) {
  const auto known = unity_textures_.find(file);
  return known != unity_textures_.end()
             ? known->second
             : unity_textures_[file] = import_unity_texture(file, named_at, diagnostics_);
}

Material Assets::from_model(const ModelMaterial& source) {
  Material material{.name = source.name, .values = {{"_Color", source.color}}};
  // A map that failed to load is kept too, so that its problem is reported.
  const auto is_given = [](const MaterialTexture& map) {
    return map.texture || !map.problem.empty();
  };
  if (is_given(source.color_map)) material.textures["_MainTex"] = source.color_map;
  if (override_shader_) return with_override_shader(std::move(material));

  material.shader = shaders_.built_in("Standard");
  const auto set = [&](const char* name, auto value) {
    material.values[name] = {static_cast<float>(value), 0, 0, 0};
  };
  // `AlphaMode` is in the order of Standard's modes: Opaque, Cutout, Fade.
  set("_Mode", static_cast<int>(source.alpha));
  set("_Cutoff", source.cutoff);
  set("_Metallic", source.metallic);
  // Standard marks `_Metallic` as [Gamma], but a model's value is linear and must not be decoded.
  material.linear_values.insert("_Metallic");
  set("_Glossiness", source.smoothness);
  set("_BumpScale", source.normal_scale);
  set("_Cull", source.double_sided ? 0 : 2);  // Off or Back.
  set("_Unlit", source.unlit);
  set("_VertexColors", source.vertex_colors);
  set("_MapUvs", source.own_map_uvs);
  set("_OcclusionStrength", source.occlusion);
  material.values["_OcclusionChannel"] = {1, 0, 0, 0};  // glTF keeps occlusion in red.
  if (source.specular) {
    set("_SpecularSetup", 1);
    set("_GlossMapScale", source.smoothness);
    material.values["_SpecColor"] = material.values["_SpecMapScale"] = {*source.specular, 1};
  }
  material.values["_EmissionColor"] = {source.emission, 1};
  for (const auto& [name, map] :
       {std::pair{"_BumpMap", &source.normal_map},
        {"_EmissionMap", &source.emission_map},
        {"_OcclusionMap", &source.occlusion_map},
        {source.specular ? "_SpecGlossMap" : "_MetalRoughMap", &source.gloss_map}}) {
    if (is_given(*map)) material.textures[name] = *map;
  }
  return material;
}

Material Assets::with_override_shader(Material material) const {
  if (!override_shader_) return material;
  material.shader = override_shader_;
  material.drawers_set_keywords = true;
  // A shader with no `_MainTex` gets that texture in its first 2D texture property instead.
  const std::vector<Property>& properties = override_shader_->properties;
  const auto first_2d = std::ranges::find(properties, PropertyType::Texture2D, &Property::type);
  const auto main = material.textures.find("_MainTex");
  if (main != material.textures.end() && override_shader_->property("_MainTex") == nullptr &&
      first_2d != properties.end()) {
    material.textures.emplace(first_2d->name, main->second);
  }
  return material;
}

}  // namespace impasto
