#include "based_scene.h"

#include <fmt/core.h>

#include "drawers.h"
#include "fail.h"
#include "files.h"
#include "material_reader.h"
#include "os_paths.h"
#include "pipeline_yaml.h"
#include "scene_parts.h"
#include "state_yaml.h"
#include "trims.h"
#include "unity_material.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

std::vector<YamlValue> properties_of(const YamlValue& edit) {
  const auto properties = edit["properties"];
  return properties ? properties->entries() : std::vector<YamlValue>{};
}

// An unknown property is an error. With `--shader` it is only a warning, since the property may
// belong to the shader that was replaced.
void report_unknown(const YamlValue& property, std::span<const Material> materials,
                    Assets& assets) {
  const std::string message = materials.size() == 1
                                  ? fmt::format("the shader '{}' has no property '{}'",
                                                materials[0].shader->name, property.name())
                                  : fmt::format("no material has a property '{}'", property.name());
  const std::string hint = suggest_property(property.name(), materials);
  if (!assets.override_shader()) fail(property.where(), message, "unknown-property", hint);
  warn(assets.diagnostics(), property.where(), message, "unknown-property", hint);
}

std::vector<Material*> named_materials(const YamlValue& name, Scene& scene) {
  std::vector<Material*> found;
  std::vector<std::string_view> names;
  for (Material& material : scene.materials) {
    names.push_back(material.name);
    if (material.name == name.text()) found.push_back(&material);
  }
  if (found.empty()) {
    fail(name.where(), fmt::format("the base has no material '{}'", name.text()),
         "unknown-material", suggest(name.text(), names));
  }
  return found;
}

// A .mat file may hold values that only the new shader declares, and its own may not have loaded.
Material replace_shader(const Material& old, const YamlValue& name, const fs::path& folder,
                        Assets& assets) {
  const std::shared_ptr<const Shader> shader = read_shader(name, folder, assets);
  if (!old.problem.empty() && old.file.empty())
    fail(name.where(), "this material could not be read: " + old.problem, "unknown-material");
  Material saved =
      old.file.empty() ? Material{} : read_unity_material(utf8_path(old.file), {}, assets, shader);
  if (!old.problem.empty()) return saved;
  Material material = assets.with_shader(old, shader);
  material.may_fail = false;
  material.values.merge(saved.values);
  material.textures.merge(saved.textures);
  return material;
}

// Applies one item of `edits` to the materials that it selects: by index, by name, or else all.
void apply_item(const YamlValue& edit, const fs::path& folder, Assets& assets, Scene& scene) {
  edit.allow_keys({"material", "index", "shader", "properties", "queue", "state"});
  const auto name = edit["material"];
  if (const auto index = edit["index"]) {
    if (name) fail(index->where(), "give 'material' or 'index', not both", "value");
    const int last = static_cast<int>(scene.materials.size()) - 1;
    read_edit(edit, folder, assets, scene.materials[index->integer(0, last)]);
  } else if (name) {
    for (Material* material : named_materials(*name, scene))
      read_edit(edit, folder, assets, *material);
  } else if (edit["queue"] || edit["state"] || edit["shader"]) {
    fail(edit.where(), "an edit of 'shader', 'queue' or 'state' needs a 'material'", "value");
  } else {
    for (const YamlValue& property : properties_of(edit)) {
      if (!set_everywhere(scene, property, folder, assets))
        report_unknown(property, scene.materials, assets);
    }
  }
}

}  // namespace

void read_edit(const YamlValue& edit, const fs::path& folder, Assets& assets, Material& material) {
  if (const auto v = edit["shader"])
    material = assets.with_override_shader(replace_shader(material, *v, folder, assets));
  for (const YamlValue& property : properties_of(edit)) {
    if (!has_property(material, property.name())) {
      report_unknown(property, {&material, 1}, assets);
      continue;
    }
    // Clear the keywords that this property controls, or one that the base lists would override the
    // new value.
    if (const Property* declared = material.shader->property(property.name()))
      clear_drawers(*declared, material.keywords);
    set_property(material, property, folder, assets);
  }
  if (const auto v = edit["queue"]) read_queue(*v, material);
  if (const auto v = edit["state"]) read_states(*v, material.states);
}

Scene read_based_scene(const YamlValue& root, const fs::path& folder, LoadOptions options,
                       Assets& assets, const InputReader& read_base) {
  read_version(root);
  root.allow_keys({"version", "base", "shader", "size", "time", "camera", "edits", "only_camera",
                   "activate", "deactivate", "pipeline", "universal", "samples", "trim"});
  if (const auto v = root["only_camera"]) options.camera = options.camera.value_or(v->text());
  for (const auto& [key, paths] :
       {std::pair{"activate", &options.activate}, {"deactivate", &options.deactivate}}) {
    for (const YamlValue& path : root[key] ? root.at(key).items() : std::vector<YamlValue>{})
      paths->push_back(path.text());
  }
  if (const auto v = root["time"]) options.time = options.time.value_or(v->number());
  if (const auto v = root["shader"]; v && !options.shader) {
    const auto shader = assets.shaders().find(v->text(), folder, v->where());
    options.shader = is_built_in(*shader, shader->name) ? shader->name : shader->file;
  }
  if (const auto v = root["size"]) options.size = options.size.value_or(read_size(*v));
  const YamlValue base = root.at("base");
  const fs::path file = base.path(folder);
  // Reading a missing base throws an error that points at the `base` key.
  if (std::error_code error; !is_regular_file(file, error)) read_bytes(file, base.where());
  // The base needs its own `Assets`, since this file may have changed the chosen shader.
  Assets its_assets(options, assets.diagnostics(), assets.index());
  Scene scene = read_base(file, options, its_assets);
  scene.time = options.time.value_or(scene.time);
  if (options.size) resize(scene, *options.size);
  if (const auto v = root["samples"]) scene.samples = read_samples(*v);
  if (const auto v = root["camera"]) scene.camera = read_camera(*v);
  read_pipeline(
      root,
      [&](const YamlValue& name) {
        return named_materials(name, scene).front() - scene.materials.data();
      },
      scene);
  if (const auto v = root["edits"]) {
    for (const YamlValue& edit : v->items()) apply_item(edit, folder, assets, scene);
  }
  if (const auto v = root["trim"]) read_trims(*v, folder, assets, scene);
  return scene;
}

}  // namespace impasto
