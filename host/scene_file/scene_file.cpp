#include "scene_file.h"

#include <fmt/core.h>

#include "fail.h"
#include "files.h"
#include "front_view.h"
#include "impasto/limits.h"
#include "instances_yaml.h"
#include "material_reader.h"
#include "os_paths.h"
#include "pipeline_yaml.h"
#include "scene_parts.h"
#include "simulation.h"
#include "unity_material.h"
#include "unity_model.h"
#include "unity_scene.h"

namespace impasto {
namespace {

class SceneReader {
 public:
  SceneReader(const YamlValue& root, std::filesystem::path folder, Assets& assets)
      : root_(root), folder_(std::move(folder)), assets_(assets) {}

  Scene run(std::optional<float> time) {
    read_version(root_);
    root_.allow_keys({"version",
                      "size",
                      "color_space",
                      "hdr",
                      "time",
                      "clear",
                      "skybox",
                      "ambient",
                      "lights",
                      "camera",
                      "dynamic_batching",
                      "materials",
                      "objects",
                      "base",
                      "pixel_lights",
                      "shadow_distance",
                      "shadow_cascades",
                      "globals",
                      "pipeline",
                      "universal",
                      "samples"});
    read_settings();
    read_lighting();
    scene_.time = time.value_or(scene_.time);
    if (const auto v = root_["materials"]) {
      for (const YamlValue& entry : v->entries())
        named_[entry.name()] = add(read_material(entry, folder_, assets_));
    }
    read_skybox();
    read_pipeline(
        root_, [this](const YamlValue& name) { return material(name); }, scene_);
    if (const auto v = root_["objects"]) {
      check_draws(v->size(), v->where());
      for (const YamlValue& item : v->items()) read_object(item);
    }
    for (std::size_t i = 0; i < scene_.materials.size(); ++i) {
      if (i != scene_.skybox)
        scene_.materials[i] = assets_.with_override_shader(scene_.materials[i]);
    }
    if (!time && !root_["time"]) choose_busiest_time(scene_);
    // A quad shows only from −Z, so a scene that has one is seen from there.
    if (front_ && !has_quad_) face_camera(scene_, *front_, !root_["lights"]);
    if (scene_.objects.empty() && !scene_.skybox)
      warn(assets_.diagnostics(), root_.where(), "this scene has no objects", "empty-scene");
    return std::move(scene_);
  }

 private:
  void read_settings() {
    if (const auto v = root_["size"]) resize(scene_, read_size(*v));
    if (const auto v = root_["color_space"]) scene_.linear = v->choice<bool>({"gamma", "linear"});
    if (const auto v = root_["samples"]) scene_.samples = read_samples(*v);
    if (const auto v = root_["hdr"]) scene_.hdr = v->boolean();
    if (const auto v = root_["time"]) scene_.time = v->number();
    if (const auto v = root_["ambient"]) scene_.ambient = v->color();
    if (const auto v = root_["dynamic_batching"]) scene_.dynamic_batching = v->boolean();
    if (const auto v = root_["camera"]) {
      scene_.camera = read_camera(*v);
      if (const auto fov = (*v)["fov"]; fov && scene_.camera.orthographic_size)
        warn(assets_.diagnostics(), fov->where(), "an orthographic camera has no 'fov'", "unused");
    }
    if (const auto clear = root_["clear"]) {
      clear->allow_keys({"color", "depth", "stencil"});
      if (const auto v = (*clear)["color"]) scene_.clear_color = v->color();
      if (const auto v = (*clear)["depth"]) scene_.clear_depth = v->number(0, 1);
      if (const auto v = (*clear)["stencil"]) scene_.clear_stencil = v->integer(0, 255);
    }
    if (const auto v = root_["globals"]) scene_.globals = read_globals(*v, folder_, assets_);
  }

  void read_lighting() {
    if (const auto v = root_["lights"]) {
      scene_.lights.clear();
      for (const YamlValue& item : v->items())
        scene_.lights.push_back(read_light(item, assets_.diagnostics()));
    }
    if (const auto v = root_["pixel_lights"])
      scene_.pixel_lights = v->integer(0, std::numeric_limits<int>::max());
    // The automatic camera stands as far back as the scene is large, whatever its unit.
    if (scene_.camera.automatic) scene_.shadow_distance = std::numeric_limits<float>::infinity();
    if (const auto v = root_["shadow_distance"])
      scene_.shadow_distance = v->number(0, std::numeric_limits<float>::max());
    if (const auto v = root_["shadow_cascades"])
      scene_.shadow_cascades = 1 << v->choice<int>({"1", "2", "4"});
  }

  void read_skybox() {
    const auto v = root_["skybox"];
    if (!v || same_letters(v->text(), "none")) return;
    const bool is_default = same_letters(v->text(), "default") && !named_.contains(v->text());
    scene_.skybox = is_default ? add({"skybox", assets_.shaders().built_in("Skybox/Procedural")})
                               : material(*v, {"default", "none"});
  }

  std::size_t add(Material material) {
    scene_.materials.push_back(std::move(material));
    return scene_.materials.size() - 1;
  }

  // The index of the named material; a .mat path is loaded on first use. `others` are further words
  // that are valid here, to suggest for a misspelt name.
  std::size_t material(const YamlValue& name, std::vector<std::string_view> others = {}) {
    if (!named_.contains(name.text()) && extension_of(utf8_path(name.text())) == ".mat") {
      const std::size_t added = add(read_unity_material(name.path(folder_), name.where(), assets_));
      named_[name.text()] = added;
    }
    const auto found = named_.find(name.text());
    if (found == named_.end()) {
      for (const auto& entry : named_) others.emplace_back(entry.first);
      fail(name.where(), fmt::format("there is no material '{}'", name.text()), "unknown-material",
           suggest(name.text(), others));
    }
    return found->second;
  }

  std::size_t default_material(const std::string& shader) {
    const auto [entry, is_new] = defaults_.try_emplace(shader);
    if (is_new)
      entry->second = add({.name = "default",
                           .shader = assets_.shaders().built_in(shader),
                           .follows_pipeline = shader == "Standard"});
    return entry->second;
  }

  std::size_t model_material(const std::filesystem::path& model, const ModelMaterial& source) {
    const auto [entry, is_new] = from_models_.try_emplace(&source);
    if (is_new) entry->second = add(import_model_material(model, source, assets_));
    return entry->second;
  }

  // The object's parts: one, or one for each of a model's nodes. Without `own_materials`, the
  // submeshes' materials are left for the caller to set.
  std::vector<Object> read_parts(const YamlValue& value, bool own_materials) {
    const auto mesh = value["mesh"];
    if (const auto particles = value["particles"]) {
      return {{"particles",
               {{nullptr, own_materials ? default_material("Particles/Alpha Blended") : 0}},
               read_emitter(*particles, assets_.diagnostics())}};
    }
    if (!mesh) fail(value.where(), "an object needs a 'mesh', or 'particles'", "value");
    if (auto primitive = primitive_mesh(mesh->text())) {
      has_quad_ |= same_letters(mesh->text(), "quad");
      return {
          {lower(mesh->text()), {{primitive, own_materials ? default_material("Standard") : 0}}}};
    }
    const std::filesystem::path file = mesh->path(folder_);
    if (!is_model(file)) {
      constexpr std::array<std::string_view, 6> kPrimitives = {"quad",  "cube",     "sphere",
                                                               "plane", "cylinder", "capsule"};
      mesh->fail_expecting("a primitive, or a .gltf, .glb, .obj, .fbx or .prefab file",
                           suggest(mesh->text(), kPrimitives));
    }
    const Model& model = assets_.model({file, mesh->where(), scene_.time});
    scene_.posed |= model.posed;
    if (!front_) front_ = read_transform(value)[2];
    for (LeftOut part : model.left_out) {
      if (const auto name = value["name"]) part.object = name->text();
      scene_.left_out.push_back(std::move(part));
    }
    std::vector<Object> parts = model.objects;
    for (Object& part : parts) {
      for (Submesh& submesh : part.submeshes)
        submesh.material =
            own_materials ? model_material(file, model.materials[submesh.material]) : 0;
    }
    return parts;
  }

  void assign_materials(const YamlValue& names, std::vector<Object>& parts) {
    const std::vector<YamlValue> list = names.is_list() ? names.items() : std::vector{names};
    std::size_t needed = 0;
    for (const Object& part : parts) needed += part.submeshes.size();
    if (names.is_list() && list.size() < needed)
      names.fail_expecting(fmt::format("one name, or a list of {}: one for each submesh", needed));
    std::size_t submeshes = 0;
    for (Object& part : parts) {
      for (Submesh& submesh : part.submeshes) {
        submesh.material = material(list[names.is_list() ? submeshes : 0]);
        ++submeshes;
      }
    }
    std::vector<Submesh>& last =
        parts.back().submeshes;  // Each extra material draws the last submesh again.
    for (; submeshes < list.size(); ++submeshes)
      last.push_back({last.back().mesh, material(list[submeshes])});
  }

  // Adds the object to the scene's totals, and fails if one passes its limit.
  void count(const Object& object, const SourceLocation& where) {
    check_draws(draws_ += object.submeshes.size(), where);
    for (const Submesh& submesh : object.submeshes)
      triangles_ += (submesh.mesh       ? submesh.mesh->primitive_count()
                     : object.particles ? 2 * object.particles->count
                                        : 0) *
                    (object.instances ? object.instances->size() : 1);
    check_scene_triangles(triangles_, where);
    particles_ += object.particles ? object.particles->count : 0;
    if (particles_ > limits::kMaxSceneParticles) {
      fail(where,
           fmt::format("this is over the limit of {} particles in a scene",
                       limits::kMaxSceneParticles),
           "limit");
    }
  }

  void read_prefab(const YamlValue& value, const YamlValue& mesh) {
    const std::size_t first = scene_.objects.size();
    add_unity_prefab(mesh.path(folder_), mesh.where(), read_transform(value),
                     value["name"] ? value.at("name").text() : "", assets_, scene_);
    for (Object& part : std::span(scene_.objects).subspan(first)) {
      for (Submesh& submesh : part.submeshes) {
        if (const auto name = value["material"]) submesh.material = material(*name);
      }
      if (const auto v = value["sorting_order"]) part.sorting_order += v->integer(-32768, 32767);
      if (const auto v = value["bounds"]) part.bounds = read_bounds(*v);
      if (const auto v = value["layer"]) part.layer = v->integer(0, 31);
      count(part, value.where());
    }
  }

  // A list takes the object's `transform` into its own.
  void add_instances(const YamlValue& value, glm::mat4& transform, std::vector<Object>& parts) {
    std::vector<const Material*> materials;
    for (const Object& part : parts) {
      for (const Submesh& submesh : part.submeshes)
        materials.push_back(&scene_.materials[submesh.material]);
    }
    const auto instances =
        std::make_shared<Instances>(read_instances(value, transform, materials, folder_, assets_));
    if (!instances->list.empty()) transform = glm::mat4(1);
    for (Object& part : parts) part.instances = instances;
  }

  void read_object(const YamlValue& value) {
    value.allow_keys({"name", "mesh", "particles", "material", "position", "rotation", "scale",
                      "sorting_order", "bounds", "layer", "instances"});
    const auto names = value["material"];
    if (value["mesh"] && value["particles"])
      fail(value.at("mesh").where(), "give 'mesh' or 'particles', not both", "value");
    const auto mesh = value["mesh"];
    const bool is_prefab = mesh && extension_of(utf8_path(mesh->text())) == ".prefab";
    if (const auto instances = value["instances"]; instances && (is_prefab || value["particles"]))
      fail(instances->where(), "only a primitive or a model can have 'instances'", "value");
    if (is_prefab) return read_prefab(value, *mesh);
    std::vector<Object> parts = read_parts(value, !names);
    if (names) assign_materials(*names, parts);
    glm::mat4 transform = read_transform(value);
    if (const auto v = value["instances"]) add_instances(*v, transform, parts);
    for (const Object& part : parts) count(part, value.where());
    for (Object& part : parts) {
      if (const auto v = value["name"])
        part.name = parts.size() == 1 ? v->text() : v->text() + "/" + part.name;
      if (const auto v = value["sorting_order"]) part.sorting_order = v->integer(-32768, 32767);
      if (const auto v = value["bounds"]) part.bounds = read_bounds(*v);
      if (const auto v = value["layer"]) part.layer = v->integer(0, 31);
      part.transform = transform * part.transform;
      part.where = value.where();
      scene_.objects.push_back(std::move(part));
    }
  }

  const YamlValue root_;
  const std::filesystem::path folder_;
  Assets& assets_;
  Scene scene_;
  std::uint64_t draws_ = 0, triangles_ = 0, particles_ = 0;
  // Indices of the scene's materials: by name, and for the default ones by shader.
  std::map<std::string, std::size_t> named_, defaults_;
  std::map<const ModelMaterial*, std::size_t> from_models_;
  std::optional<glm::vec3> front_;  // The way that the first model faces.
  bool has_quad_ = false;
};

}  // namespace

Scene read_scene_file(const YamlValue& root, const std::filesystem::path& folder,
                      std::optional<float> time, Assets& assets) {
  return SceneReader(root, folder, assets).run(time);
}

}  // namespace impasto
