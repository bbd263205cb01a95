#include "unity_model.h"

#include <algorithm>

#include "os_paths.h"
#include "unity_built_ins.h"
#include "unity_material.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

Material standard_from(const ModelMaterial& source, Assets& assets) {
  Material material{.name = source.name, .values = {{"_Color", source.color}}};
  // A map that failed to load is kept too, so that its problem is reported.
  const auto is_given = [](const MaterialTexture& map) {
    return map.texture || !map.problem.empty();
  };
  if (is_given(source.color_map)) material.textures["_MainTex"] = source.color_map;
  if (assets.override_shader()) return assets.with_override_shader(std::move(material));

  material.shader = assets.shaders().built_in("Standard");
  material.follows_pipeline = true;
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

// The .mat file of an import whose Location is External Materials, as all were before Unity 2017.2.
// Its Naming is 0 by the colour texture, 1 by the material, and 2 by the model and the material.
std::optional<fs::path> find_external(const fs::path& model, const ModelMaterial& source,
                                      const Field& settings, Assets& assets) {
  const std::string both = utf8(model.stem()) + "-" + source.name;
  const std::int64_t naming = settings["materialName"].integer();
  const bool by_texture = naming != 1 && naming != 2 && !source.color_map_name.empty();
  for (const std::string& name : {by_texture    ? source.color_map_name
                                  : naming >= 2 ? both
                                                : source.name,
                                  source.name, both}) {
    const std::vector<fs::path> files = assets.index().named(name + ".mat", model);
    if (!files.empty()) return files.front();
  }
  return {};
}

}  // namespace

ModelProject project_of_model(const fs::path& model, Assets& assets) {
  const Field importer = assets.importer(model, "ModelImporter");
  const Field meshes = importer["meshes"];
  const Field tangent_space = importer["tangentSpace"];
  ModelProject project{
      .scale = meshes["globalScale"].number(1),
      .converts_units = meshes["useFileScale"].flag(!meshes["globalScale"]),  // Unity 4 did not.
      .meshes = {.smoothing_angle = tangent_space["normalSmoothAngle"].number(60, 0, 180),
                 .calculates_normals = tangent_space["normalImportMode"].integer() == 1,
                 .swaps_uvs = meshes["swapUVChannels"].flag()}};
  project.find_texture = [&assets](const std::string& name, const fs::path& user) {
    const std::vector<fs::path> files = assets.index().named(name, user);
    return files.empty() ? std::nullopt : std::optional(files.front());
  };
  project.imported_texture = [&assets](const fs::path& file, const SourceLocation& named_at) {
    return assets.importer(file, "TextureImporter") ? &assets.unity_texture(file, named_at)
                                                    : nullptr;
  };
  return project;
}

Material import_model_material(const fs::path& model, const ModelMaterial& source, Assets& assets) {
  const Field importer = assets.importer(model, "ModelImporter");
  const Field settings = importer["materials"];
  for (const Field& entry : importer["externalObjects"].children()) {
    if (entry["first"]["type"].text() == "UnityEngine:Material" &&
        entry["first"]["name"].text() == source.name && !entry["second"].reference().is_null())
      return assets.with_override_shader(read_unity_material(entry["second"], assets));
  }
  if (!settings.either("materialImportMode", "importMaterials").flag(true))
    return assets.with_override_shader(default_material(assets.shaders()));
  if (settings && settings["materialLocation"].integer() == 0) {
    if (const std::optional<fs::path> file = find_external(model, source, settings, assets))
      return assets.with_override_shader(read_unity_material(*file, settings.where(), assets));
  }
  return standard_from(source, assets);
}

}  // namespace impasto
