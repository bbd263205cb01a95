#include "unity_material.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "unity_built_ins.h"
#include "unity_yaml.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

// Unity's reference to an object, `{fileID, guid}`. A fileID of 0 is a null reference, and a
// reference with no GUID points into its own file.
struct Reference {
  explicit Reference(const YamlValue& value)
      : is_null(value.at("fileID").text() == "0"),
        guid(value["guid"] ? lower(value.at("guid").text()) : "") {}
  // The GUIDs of Unity's built-in resources all start with sixteen zeros.
  bool is_built_in() const { return guid.starts_with(kBuiltInGuid.substr(0, 16)); }

  bool is_null;
  std::string guid;
};

// The names and values in one list of `m_SavedProperties`. Depending on Unity's version, an entry
// is `data: {first: {name: N}, second: V}`, the same without `data`, or `N: V`.
std::vector<std::pair<std::string, YamlValue>> saved(const YamlValue& material, const char* list) {
  std::vector<std::pair<std::string, YamlValue>> properties;
  const auto found = material.at("m_SavedProperties")[list];
  if (!found) return properties;
  for (const YamlValue& entry : found->is_map() ? found->repeated_entries() : found->items()) {
    if (const auto first = entry["first"]) {
      properties.emplace_back((first->is_map() ? first->at("name") : *first).text(),
                              entry.at("second"));
      continue;
    }
    for (const YamlValue& value : entry.entries()) properties.emplace_back(value.name(), value);
  }
  return properties;
}

float read_number(const YamlValue& value) {
  const std::string text =
      value.is_map() || value.is_list() || value.is_empty() ? "" : value.text();
  if (text == "Infinity" || text == "-Infinity") return text[0] == '-' ? -INFINITY : INFINITY;
  return value.number();
}

glm::vec4 read_components(const YamlValue& value, std::string_view names) {
  glm::vec4 vector(0);
  for (int c = 0; c < static_cast<int>(names.size()); ++c)
    vector[c] = read_number(value.at(names.substr(c, 1)));
  return vector;
}

class MaterialReader {
 public:
  MaterialReader(const fs::path& file, const SourceLocation& named_at, Assets& assets)
      : assets_(assets) {
    material_.name = utf8(file.stem());
    material_.drawers_set_keywords = false;
    read_lineage(file, named_at);
  }

  Material run() {
    const YamlValue& own = lineage_.front();
    read_shader(own.at("m_Shader"));
    read_keywords(own);
    if (const auto v = own["m_CustomRenderQueue"]; v && v->integer(-1, INT_MAX) >= 0) {
      material_.queue = v->integer(0, INT_MAX);
      material_.queue_where = v->where();
    }
    for (const YamlValue& material : lineage_) read_properties(material);
    if (built_in_) adapt_to_built_in(*built_in_, material_, own.where(), assets_.diagnostics());
    apply_overrides(own);
    return std::move(material_);
  }

 private:
  // Reads the material and its ancestors, since a variant saves only what differs from its parent.
  void read_lineage(const fs::path& file, const SourceLocation& named_at) {
    lineage_.push_back(read_unity_object(file, "Material", named_at));
    const auto parent = lineage_.back()["m_Parent"];
    if (!parent || Reference(*parent).is_null) return;
    if (lineage_.size() > limits::kMaxNesting)
      fail(parent->where(), "this material's parents lead round in a circle", "material-cycle");
    read_lineage(find_asset(*parent, "parent"), parent->where());
  }

  fs::path find_asset(const YamlValue& value, const char* what) {
    const std::string guid = Reference(value).guid;
    if (auto file = assets_.guids().find(guid, utf8_path(value.where().file))) return *file;
    fail(value.where(), fmt::format("no .meta file has the GUID {} of this {}", guid, what),
         "missing-guid",
         "keep the material in its project, with the .meta files; the shaders of URP and HDRP are "
         "not supported");
  }

  std::shared_ptr<const Shader> find_shader(const YamlValue& value) {
    const Reference reference(value);
    if (reference.is_null) fail(value.where(), "this material has no shader", "shader");
    if (reference.is_built_in()) {
      const int id = value.at("fileID").integer(0, INT_MAX);
      auto shader = built_in_by_id(id, assets_.shaders(), value.where());
      built_in_ = id;
      return shader;
    }
    const fs::path file = find_asset(value, "shader");
    if (extension_of(file) != ".shader") {
      fail_unsupported(value.where(), fmt::format("its shader, '{}', is not a ShaderLab file",
                                                  utf8(file.filename())));
    }
    return assets_.shaders().from_file(file, value.where());
  }

  void read_shader(const YamlValue& value) {
    try {
      material_.shader = find_shader(value);
    } catch (const Error&) {
      if (!assets_.override_shader()) throw;
      // The chosen shader replaces the material's own anyway, so the failure does not matter.
      material_.shader = assets_.override_shader();
    }
  }

  void read_keywords(const YamlValue& material) {
    // "Invalid" keywords were unknown to the shader when the material was saved, but are still on.
    for (const char* key : {"m_ShaderKeywords", "m_ValidKeywords", "m_InvalidKeywords"}) {
      const auto list = material[key];
      if (!list || list->is_empty()) continue;
      for (const YamlValue& item : list->is_list() ? list->items() : std::vector{*list}) {
        if (item.is_empty()) continue;
        for (const std::string& keyword : split_words(item.text()))
          material_.keywords.insert(keyword);
      }
    }
  }

  // The property's declaration in the material's shader or the chosen one; else null. A .mat file
  // keeps the values of every shader that it ever had, and the undeclared ones are stale.
  const Property* declared(const std::string& name) const {
    const Property* own = material_.shader->property(name);
    return own != nullptr || !assets_.override_shader() ? own
                                                        : assets_.override_shader()->property(name);
  }

  // Adds one file's values. Those already set are kept, so a variant wins over its parents.
  void read_properties(const YamlValue& material) {
    // Unity writes `m_Colors` last, even when it is empty, so its absence suggests truncation.
    if (const YamlValue lists = material.at("m_SavedProperties"); !lists["m_Colors"]) {
      warn(assets_.diagnostics(), lists.where(),
           "this material has no 'm_Colors', so its colours are the shader's defaults",
           "unity-asset", "the file may have been cut short");
    }
    for (const char* list : {"m_Floats", "m_Ints"}) {
      for (const auto& [name, value] : saved(material, list)) {
        if (const Property* p = declared(name); p != nullptr && p->type == PropertyType::Float)
          material_.values.emplace(name, glm::vec4(read_number(value), 0, 0, 0));
      }
    }
    for (const auto& [name, value] : saved(material, "m_Colors")) {
      const Property* p = declared(name);
      if (p != nullptr && (p->type == PropertyType::Color || p->type == PropertyType::Vector))
        material_.values.emplace(name, read_components(value, "rgba"));
    }
    for (const auto& [name, value] : saved(material, "m_TexEnvs")) {
      const Property* p = declared(name);
      if (p == nullptr || !p->is_texture() || material_.textures.contains(name)) continue;
      MaterialTexture& map = material_.textures[name] = read_texture(value.at("m_Texture"), *p);
      if (const auto v = value["m_Scale"]) map.tiling = read_components(*v, "xy");
      if (const auto v = value["m_Offset"]) map.offset = read_components(*v, "xy");
    }
  }

  MaterialTexture read_texture(const YamlValue& value, const Property& property) {
    const auto leave_out = [&](const std::string& cause) {
      const std::string problem =
          fmt::format("the texture of {} {}, and is left out", property.name, cause);
      warn(assets_.diagnostics(), value.where(), problem, "missing-texture");
      return MaterialTexture{.problem = problem};
    };
    const Reference reference(value);
    if (reference.is_null) return {};
    if (reference.guid.empty()) return leave_out("is kept inside the material");
    if (reference.is_built_in()) return leave_out("is one of Unity's built-in textures");
    const std::optional<fs::path> file =
        assets_.guids().find(reference.guid, utf8_path(value.where().file));
    if (!file)
      return leave_out(fmt::format("has the GUID {}, as no .meta file does", reference.guid));
    MaterialTexture map = assets_.unity_texture(*file, value.where());
    const bool fits = map.texture == nullptr || (map.texture->kind == TextureKind::Cube
                                                     ? property.type == PropertyType::Cube
                                                     : property.type == PropertyType::Texture2D);
    return fits ? map : leave_out("is imported in another shape than the property's");
  }

  void apply_overrides(const YamlValue& material) {
    ShaderOverrides overrides;
    if (const auto v = material["stringTagMap"]) {
      for (const YamlValue& tag : v->entries()) {
        if (!tag.is_empty()) overrides.tags[lower(tag.name())] = tag.text();
      }
    }
    if (const auto v = material["disabledShaderPasses"]) {
      for (const YamlValue& mode : v->items()) overrides.disabled_modes.insert(lower(mode.text()));
    }
    material_.shader = assets_.shaders().overridden(material_.shader, overrides);
  }

  Assets& assets_;
  std::vector<YamlValue> lineage_;  // The material, then its parent, and so on.
  std::optional<int> built_in_;     // The shader's fileID, if it is one of Unity's built-ins.
  Material material_;
};

}  // namespace

Material read_unity_material(const fs::path& file, const SourceLocation& named_at, Assets& assets) {
  return MaterialReader(file, named_at, assets).run();
}

}  // namespace impasto
