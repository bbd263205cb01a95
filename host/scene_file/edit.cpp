// Applies material edits, and exports them as a scene file. An edit is applied by writing it as
// YAML and reading that back, so what is shown and what is exported cannot disagree.
#include "impasto/edit.h"

#include <fmt/core.h>

#include <algorithm>

#include "based_scene.h"
#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "scene_parts.h"
#include "state_yaml.h"
#include "written_paths.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

// The shortest text that reads back as the same bits.
YAML::Node number(float value) { return YAML::Node(fmt::format("{}", value)); }

YAML::Node numbers(const std::vector<float>& values) {
  if (values.size() == 1) return number(values[0]);
  YAML::Node list(YAML::NodeType::Sequence);
  list.SetStyle(YAML::EmitterStyle::Flow);
  for (const float value : values) list.push_back(number(value));
  return list;
}

YAML::Node numbers(const glm::vec3& v) { return numbers(std::vector{v.x, v.y, v.z}); }

void write_edit(const MaterialEdit& edit, const fs::path& folder, YAML::Node& node) {
  for (const auto& [name, file] : edit.textures)
    node["properties"][name] = path_from(folder, resolve_path({}, utf8(file)));
  for (const auto& [name, value] : edit.values) node["properties"][name] = numbers(value);
  if (edit.queue) node["queue"] = *edit.queue;
  if (!edit.states.empty()) node["state"] = states_node(edit.states);
}

// Rewrites a texture's paths to be relative to `folder`. `texture` is a file, a list of files, or a
// map with either as its `file`.
void move_paths(YAML::Node texture, const fs::path& folder) {
  if (texture.IsScalar()) {
    texture = path_from(folder, resolve_path({}, texture.Scalar()));
    return;
  }
  for (const auto& entry : texture) {
    if (texture.IsSequence()) move_paths(entry, folder);
    if (texture.IsMap() && same_letters(entry.first.Scalar(), "file"))
      move_paths(entry.second, folder);
  }
}

// Turns a `--set NAME=VALUE` into an item of `edits`.
YAML::Node setting_node(const std::string& setting, const Scene& scene, const fs::path& folder) {
  const std::size_t equals = setting.find('=');
  const std::string name(trim(setting.substr(0, equals)));
  const std::string text = setting.substr(equals + 1);
  // Parsed only to report bad YAML as an `Error`.
  YamlValue::parse(text, "", name);
  const YAML::Node value = YAML::Load(text);
  if (std::ranges::any_of(scene.materials,
                          [&](const Material& m) { return m.textures.contains(name); }) ||
      text.find(".npy") != std::string::npos)
    move_paths(value, folder);
  YAML::Node node;
  node["properties"][name] = value;
  return node;
}

YAML::Node camera_node(const Camera& camera) {
  YAML::Node node(YAML::NodeType::Map);
  if (!camera.automatic) {
    node["position"] = numbers(camera.position);
    node["forward"] = numbers(camera.forward);
    node["up"] = numbers(camera.up);
    node["fov"] = number(camera.fov);  // Needed even if orthographic, for the skybox.
    if (camera.orthographic_size) node["orthographic_size"] = number(*camera.orthographic_size);
    node["near"] = number(camera.near_plane);
    node["far"] = number(camera.far_plane);
  }
  if (camera.opaque_sort == OpaqueSort::None) node["opaque_sort"] = "none";
  if (camera.transparent_sort != TransparentSort::Default) {
    node["transparent_sort"] =
        camera.transparent_sort == TransparentSort::Perspective ? "perspective" : "orthographic";
  }
  return node;
}

}  // namespace

Material edited(Material material, const MaterialEdit& edit, Diagnostics& diagnostics) {
  if (!material.shader)
    fail({}, fmt::format("the material '{}' has no shader", material.name), "shader");
  YAML::Node node(YAML::NodeType::Map);
  write_edit(edit, {}, node);
  AssetIndex index({});
  Assets assets({}, diagnostics, index);
  read_edit(YamlValue::parse(YAML::Dump(node), "", "the edit"), {}, assets, material);
  return material;
}

std::string edited_scene_file(const fs::path& input, const LoadOptions& options, const Scene& scene,
                              const std::map<std::size_t, MaterialEdit>& edits,
                              const fs::path& folder) {
  YAML::Node root;
  root["version"] = kSceneVersion;
  root["base"] = path_from(folder, input);
  if (options.shader && is_shader_file(utf8_path(*options.shader))) {
    // The shader is not loaded here, since its file may have been broken since the scene was.
    root["shader"] = path_from(folder, resolve_path({}, *options.shader));
  } else if (options.shader) {
    Diagnostics known;
    const auto shader = load_shader(*options.shader, known);
    root["shader"] = is_built_in(*shader, shader->name)
                         ? shader->name
                         : path_from(folder, utf8_path(shader->file));
  }
  root["size"] =
      numbers(std::vector{static_cast<float>(scene.width), static_cast<float>(scene.height)});
  root["time"] = number(scene.time);
  if (options.samples) root["samples"] = *options.samples;
  root["camera"] = camera_node(scene.camera);
  if (options.camera) root["only_camera"] = *options.camera;
  for (const std::string& path : options.activate) root["activate"].push_back(path);
  for (const std::string& path : options.deactivate) root["deactivate"].push_back(path);
  for (const std::string& setting : options.settings)
    root["edits"].push_back(setting_node(setting, scene, folder));
  for (const auto& [index, edit] : edits) {
    const std::string& name = scene.materials.at(index).name;
    YAML::Node node;
    // Select the material by name if that is unique and YAML can hold it; otherwise by index.
    if (std::ranges::count(scene.materials, name, &Material::name) == 1 && can_hold(name)) {
      node["material"] = name;
    } else {
      node["index"] = index;
    }
    write_edit(edit, folder, node);
    root["edits"].push_back(node);
  }
  return YAML::Dump(root) + '\n';
}

}  // namespace impasto
