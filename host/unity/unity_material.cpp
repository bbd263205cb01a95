#include "unity_material.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "text.h"
#include "unity_built_ins.h"
#include "urp_assets.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

// The names and values in one list of `m_SavedProperties`. Depending on Unity's version, an entry
// is `data: {first: {name: N}, second: V}`, the same without `data`, or `N: V`.
std::vector<std::pair<std::string, Field>> saved(const Field& material, const char* list) {
  std::vector<std::pair<std::string, Field>> properties;
  for (const Field& entry : material["m_SavedProperties"][list].children()) {
    if (const Field first = entry["first"]) {
      properties.emplace_back((first.is_map() ? first["name"] : first).text(),
                              entry.required("second"));
      continue;
    }
    for (const Field& value : entry.children()) properties.emplace_back(value.key(), value);
  }
  return properties;
}

// The material of that id in the file, or else its first.
Field material_in(const fs::path& file, std::int64_t id, const SourceLocation& named_at,
                  Assets& assets) {
  const SerializedFile& asset = assets.serialized(file, named_at);
  Field material = asset.find(ClassId::Material, id);
  if (!material) material = asset.first(ClassId::Material);
  if (!material) fail({utf8(file), 1}, "this file holds no Unity Material", "unity-asset");
  return material;
}

class MaterialReader {
 public:
  // `replacement` is a shader that will take the place of the material's own.
  MaterialReader(const Field& own, Assets& assets,
                 const std::shared_ptr<const Shader>& replacement = {})
      : assets_(assets),
        replacement_(assets.override_shader() ? assets.override_shader() : replacement),
        lineage_{own} {
    const fs::path& file = *own.origin().file;
    material_.name = extension_of(file) == ".mat" ? utf8(file.stem()) : own["m_Name"].text();
    if (extension_of(file) == ".mat") material_.file = utf8(file);
    material_.drawers_set_keywords = false;
  }

  Material run() {
    read_ancestors();
    const Field own = lineage_.front();
    read_shader(own.required("m_Shader"));
    read_keywords(own);
    if (const Field queue = own["m_CustomRenderQueue"]; queue.integer(-1) >= 0) {
      material_.queue = queue.integer(0, 0, INT_MAX);
      material_.queue_where = queue.where();
    }
    for (const Field& material : lineage_) read_properties(material);
    assets_.add_default_textures(material_);
    if (built_in_) adapt_to_built_in(*built_in_, material_, own.where(), assets_.diagnostics());
    material_.instancing = own["m_EnableInstancingVariants"].flag();
    apply_overrides(own);
    return std::move(material_);
  }

 private:
  // A variant saves only what differs from its parent.
  void read_ancestors() {
    for (Field parent; !(parent = lineage_.back()["m_Parent"]).reference().is_null();) {
      if (lineage_.size() > limits::kMaxNesting)
        fail(parent.where(), "this material's parents lead round in a circle", "material-cycle");
      lineage_.push_back(material_in(assets_.locate(parent, "parent"), parent.reference().id,
                                     parent.where(), assets_));
    }
  }

  std::shared_ptr<const Shader> find_shader(const Field& value) {
    const Reference reference = value.reference();
    if (reference.is_null()) fail(value.where(), "this material has no shader", "shader");
    auto shader = assets_.shader(value);
    if (reference.is_built_in()) built_in_ = reference.id;
    return shader;
  }

  void read_shader(const Field& value) {
    try {
      material_.shader = find_shader(value);
    } catch (const Error&) {
      if (!replacement_) throw;
      // The chosen shader replaces the material's own anyway, so the failure does not matter.
      material_.shader = replacement_;
    }
  }

  void read_keywords(const Field& material) {
    // "Invalid" keywords were unknown to the shader when the material was saved, but are still on.
    for (const char* key : {"m_ShaderKeywords", "m_ValidKeywords", "m_InvalidKeywords"}) {
      const Field list = material[key];
      for (const Field& item : list.is_list() ? list.children() : std::vector{list}) {
        for (const std::string& keyword : split_words(item.text()))
          material_.keywords.insert(keyword);
      }
    }
  }

  // The property's declaration in the material's shader or the chosen one; else null. A .mat file
  // keeps the values of every shader that it ever had, and the undeclared ones are stale.
  const Property* declared(const std::string& name) const {
    const Property* own = material_.shader->property(name);
    return own != nullptr || !replacement_ ? own : replacement_->property(name);
  }

  // Adds one file's values. Those already set are kept, so a variant wins over its parents.
  void read_properties(const Field& material) {
    // Unity writes `m_Colors` last, even when it is empty, so its absence suggests truncation.
    if (const Field lists = material.required("m_SavedProperties"); !lists["m_Colors"]) {
      warn(assets_.diagnostics(), lists.where(),
           "this material has no 'm_Colors', so its colours are the shader's defaults",
           "unity-asset", "the file may have been cut short");
    }
    for (const char* list : {"m_Floats", "m_Ints"}) {
      for (const auto& [name, value] : saved(material, list)) {
        if (const Property* p = declared(name); p != nullptr && p->type == PropertyType::Float)
          material_.values.emplace(name, glm::vec4(value.number(), 0, 0, 0));
      }
    }
    for (const auto& [name, value] : saved(material, "m_Colors")) {
      const Property* p = declared(name);
      if (p != nullptr && (p->type == PropertyType::Color || p->type == PropertyType::Vector))
        material_.values.emplace(name, value.color(p->value));
    }
    for (const auto& [name, value] : saved(material, "m_TexEnvs")) {
      const Property* p = declared(name);
      if (p == nullptr || !p->is_texture() || material_.textures.contains(name)) continue;
      MaterialTexture& map = material_.textures[name] = read_texture(value["m_Texture"], *p);
      map.tiling = value["m_Scale"].vec2({1, 1});
      map.offset = value["m_Offset"].vec2();
    }
  }

  MaterialTexture read_texture(const Field& value, const Property& property) {
    const std::string what = "the texture of " + property.name;
    MaterialTexture map = assets_.texture(value, what);
    if (map.texture && property.type != property_type_of(map.texture->kind)) {
      map = {.problem =
                 what + " is imported in another shape than the property's, and is left out"};
      warn(assets_.diagnostics(), value.where(), map.problem, "missing-texture");
    }
    return map;
  }

  void apply_overrides(const Field& material) {
    ShaderOverrides overrides;
    for (const Field& tag : material["stringTagMap"].children()) {
      if (!tag.text().empty()) overrides.tags[lower(tag.key())] = tag.text();
    }
    for (const Field& mode : material["disabledShaderPasses"].children())
      overrides.disabled_modes.insert(lower(mode.text()));
    material_.shader = assets_.shaders().overridden(material_.shader, overrides);
  }

  Assets& assets_;
  const std::shared_ptr<const Shader> replacement_;
  std::vector<Field> lineage_;            // The material, then its parent, and so on.
  std::optional<std::int64_t> built_in_;  // The shader's fileID, if it is one of Unity's built-ins.
  Material material_;
};

}  // namespace

Material read_unity_material(const fs::path& file, const SourceLocation& named_at, Assets& assets,
                             const std::shared_ptr<const Shader>& shader) {
  Material material = MaterialReader(material_in(file, 0, named_at, assets), assets, shader).run();
  return shader ? assets.with_shader(std::move(material), shader) : material;
}

Material read_unity_material(const Field& reference, Assets& assets) {
  const Reference named = reference.reference();
  if (named.is_built_in()) return built_in_material(named.id, assets.shaders(), reference.where());
  if (std::optional<Material> stock = urp_material(named.guid, assets.shaders())) return *stock;
  const fs::path file = assets.locate(reference, "material");
  return MaterialReader(material_in(file, named.id, reference.where(), assets), assets).run();
}

}  // namespace impasto
