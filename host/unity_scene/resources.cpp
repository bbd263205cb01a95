#include "resources.h"

#include <fmt/format.h>

#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "unity_built_ins.h"
#include "unity_material.h"
#include "unity_model.h"
#include "urp_assets.h"

namespace impasto {
namespace {

std::string key_of(const Field& field) {
  const Reference reference = field.reference();
  if (reference.is_null()) return {};
  return fmt::format("{} {}", reference.id,
                     reference.guid.empty() ? utf8(*field.origin().file) : reference.guid);
}

// Whether Unity saves the file itself, rather than importing it.
bool is_unitys_own(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".asset" || extension == ".mesh" || extension == ".mat" ||
         extension == ".prefab" || extension == ".unity";
}

MeshAsset built_in_mesh(const Field& reference) {
  static const std::map<std::int64_t, const char*> kNames = {{10202, "cube"},   {10206, "cylinder"},
                                                             {10207, "sphere"}, {10208, "capsule"},
                                                             {10209, "plane"},  {10210, "quad"}};
  const auto name = kNames.find(reference.reference().id);
  if (name == kNames.end())
    fail_unsupported(reference.where(), fmt::format("Unity's built-in mesh {} is not supported",
                                                    reference.reference().id));
  return {{unity_primitive_mesh(name->second)}};
}

[[noreturn]] void fail_absent(const Field& reference, const std::filesystem::path& file,
                              const char* what) {
  fail(reference.where(),
       fmt::format("'{}' has no {} with the id {}", utf8(file.filename()), what,
                   reference.reference().id),
       "missing-object", "it may have been renamed in the file; assign it again in Unity");
}

}  // namespace

MeshAsset Resources::load_mesh(const Field& reference) {
  if (reference.reference().is_built_in()) return built_in_mesh(reference);
  const std::int64_t id = reference.reference().id;
  const std::filesystem::path file = assets_.locate(reference, "mesh");
  if (is_unitys_own(file)) {
    const Field fields = assets_.serialized(file, reference.where()).find(ClassId::Mesh, id);
    if (!fields) fail_absent(reference, file, "mesh");
    return read_mesh_asset(fields);
  }
  const std::map<std::int64_t, MeshAsset>& meshes = models_.get(file, reference.where()).meshes;
  if (const auto found = meshes.find(id); found != meshes.end()) return found->second;
  if (meshes.size() != 1) fail_absent(reference, file, "mesh");
  MeshAsset only = meshes.begin()->second;
  only.approximate.push_back(fmt::format(
      "'{}' has no mesh with the id {}, so its only mesh is taken", utf8(file.filename()), id));
  return only;
}

const MeshAsset* Resources::mesh(const Field& reference) {
  if (reference.reference().is_null()) return nullptr;
  const auto [known, is_new] = meshes_.try_emplace(key_of(reference));
  try {
    if (is_new) known->second = load_mesh(reference);
  } catch (const Error& error) {
    known->second.emplace<Error>(error);
  }
  if (const Error* error = std::get_if<Error>(&known->second)) throw *error;
  return &std::get<MeshAsset>(known->second);
}

Material Resources::load_material(const Field& reference) {
  const Reference named = reference.reference();
  if (named.is_null()) return error_material(assets_.shaders());
  if (named.is_built_in() || urp_material(named.guid, assets_.shaders()))
    return read_unity_material(reference, assets_);
  const std::filesystem::path file = assets_.locate(reference, "material");
  if (is_unitys_own(file)) return read_unity_material(reference, assets_);
  const std::map<std::int64_t, ModelMaterial>& materials =
      models_.get(file, reference.where()).materials;
  const auto found = materials.size() == 1 ? materials.begin() : materials.find(named.id);
  if (found == materials.end()) fail_absent(reference, file, "material");
  return import_model_material(file, found->second, assets_);
}

std::size_t Resources::material(const Field& reference) { return add(reference, true); }

std::size_t Resources::built_in(const std::string& name, const std::string& shader) {
  const auto [known, is_new] = material_indices_.try_emplace(name, materials_.size());
  if (is_new) {
    materials_.push_back(assets_.with_override_shader({name, assets_.shaders().built_in(shader)}));
    materials_.back().may_fail = true;
  }
  return known->second;
}

Submesh Resources::changed(std::size_t base, const MaterialChanges& changes) {
  std::string key = fmt::format("{} {}", base, fmt::join(changes.keywords, " "));
  for (const auto& [name, v] : changes.values)
    fmt::format_to(std::back_inserter(key), " {} {} {} {} {}", name, v.x, v.y, v.z, v.w);
  if (changes.stencil) key += fmt::format(" {}", static_cast<int>(changes.stencil->front.compare));
  const std::string texture =
      changes.main_texture ? fmt::format("{}", fmt::ptr(changes.main_texture->texture.get())) : "";
  const auto [known, is_new] = changed_.try_emplace(key + texture, materials_.size());
  if (is_new) {
    Material material = materials_[base];
    if (changes.main_texture) {
      MaterialTexture& map = material.textures["_MainTex"];
      const MaterialTexture own = std::exchange(map, *changes.main_texture);
      map.tiling = own.tiling;
      map.offset = own.offset;
    }
    for (const auto& [name, value] : changes.values) material.values[name] = value;
    material.keywords.insert(changes.keywords.begin(), changes.keywords.end());
    if (changes.stencil) material.states[std::nullopt].stencil = changes.stencil;
    materials_.push_back(std::move(material));
  }
  const std::size_t first =
      batches_.try_emplace(key + (changes.atlas.empty() ? texture : changes.atlas), known->second)
          .first->second;
  return {.material = known->second, .batch = static_cast<std::uint32_t>(first + 1)};
}

std::size_t Resources::add(const Field& reference, bool overridable) {
  const auto [known, is_new] = material_indices_.try_emplace(key_of(reference), materials_.size());
  if (!is_new) return known->second;
  Material material;
  try {
    material = load_material(reference);
    if (overridable) material = assets_.with_override_shader(std::move(material));
  } catch (const Error& error) {
    material = error_material(assets_.shaders());
    material.name = "missing material";
    // Its shader may be all that is missing, and a scene file can give it another.
    const auto file = assets_.index().find(reference.reference().guid, *reference.origin().file);
    if (file && extension_of(*file) == ".mat") {
      material.name = utf8(file->stem());
      material.file = utf8(*file);
    }
    material.problem = report_left_out(error.diagnostic(), assets_.diagnostics());
  }
  material.may_fail = true;
  // Many models may share one .mat file, and their draws must then share a material, to be batched.
  if (!material.file.empty()) {
    const auto [shared, is_first] = material_indices_.try_emplace(material.file, materials_.size());
    if (!is_first) return material_indices_[key_of(reference)] = shared->second;
  }
  materials_.push_back(std::move(material));
  return materials_.size() - 1;
}

}  // namespace impasto
