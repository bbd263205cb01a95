// Implements `load_scene`, which makes a scene from any input: a scene file, a Unity scene or
// prefab, a model, a shader or a Unity material.
#include "load.h"

#include <fmt/core.h>

#include <glm/gtc/matrix_transform.hpp>

#include "based_scene.h"
#include "fail.h"
#include "files.h"
#include "front_view.h"
#include "geometry.h"
#include "material_reader.h"
#include "os_paths.h"
#include "pipelines.h"
#include "project_settings.h"
#include "scene_file.h"
#include "scene_parts.h"
#include "simulation.h"
#include "unity_material.h"
#include "unity_model.h"
#include "unity_scene.h"
#include "urp_assets.h"

namespace impasto {
namespace {

Scene model_scene(const ModelRequest& request, Assets& assets) {
  const Model& model = assets.model(request);
  Scene scene{.time = request.time,
              .camera = model.camera.value_or(Camera{}),
              .objects = model.objects,
              .posed = model.posed,
              .left_out = model.left_out};
  face_camera(scene, {0, 0, 1}, true);
  for (const ModelMaterial& material : model.materials)
    scene.materials.push_back(import_model_material(request.file, material, assets));
  return scene;
}

// The scene for a lone shader or material: a sphere and a cube before a chequered wall, which shows
// transparency and refraction. A skybox material is shown as the sky instead.
Scene preview_scene(Material material, Assets& assets) {
  material = assets.with_override_shader(std::move(material));
  const std::vector<SubShader>& subshaders = material.shader->subshaders;
  if (!subshaders.empty() && tag_value(subshaders[0].tags, "previewtype") == "skybox")
    return {.skybox = 0, .camera = {.automatic = false}, .materials = {std::move(material)}};
  Scene scene{.camera = {.automatic = false,
                         .position = {0, 1.1F, -3},
                         .forward = glm::normalize(glm::vec3(0, -0.2F, 1)),
                         .fov = 40,
                         .far_plane = 50}};
  const auto chequer = std::make_shared<Texture>(
      Texture{.width = 2,
              .height = 2,
              .bytes = {150, 155, 165, 255, 70, 75, 85, 255, 70, 75, 85, 255, 150, 155, 165, 255}});
  scene.materials = {
      std::move(material),
      {.name = "preview backdrop",
       .shader = assets.shaders().built_in("Hidden/Preview Backdrop"),
       .textures = {{"_MainTex",
                     {chequer, {.filter = Filter::Point, .mipmaps = false}, glm::vec2(10.1F)}}}}};
  const auto add = [&](const char* name, const char* mesh, std::size_t of, glm::vec3 position,
                       glm::vec3 rotation) {
    scene.objects.push_back(
        {.name = name,
         .submeshes = {{primitive_mesh(mesh), of}},
         .transform = glm::translate(glm::mat4(1), position) * euler_rotation(rotation)});
  };
  add("sphere", "sphere", 0, {-0.8F, 0.55F, 0}, {});
  add("cube", "cube", 0, {0.8F, 0.55F, 0.2F}, {0, 40, 0});
  add("floor", "plane", 1, {}, {});
  add("wall", "plane", 1, {0, 0, 2}, {-90, 0, 0});
  return scene;
}

Scene preview_of(const std::filesystem::path& input, Assets& assets) {
  Material material = is_shader_file(input)
                          ? Material{utf8(input.stem()), assets.shaders().from_file(input, {})}
                          : read_unity_material(input, {}, assets);
  assets.add_default_textures(material);
  const bool serves_urp = std::ranges::any_of(
      material.shader->subshaders,
      [](const SubShader& subshader) { return sign_of_urp(subshader).has_value(); });
  Scene scene = preview_scene(std::move(material), assets);
  // A material is shown as its project would show it. A shader is shown in a pipeline that it
  // serves, which is its project's if it serves both.
  const bool is_material = !is_shader_file(input);
  if (!is_material && (!serves_urp || uses_urp(scene))) return scene;
  const ProjectSettings settings = read_project_settings(input, assets);
  if (settings.pipeline == Pipeline::Universal ||
      (is_material && settings.has_graphics_settings && !assets.override_shader()))
    scene.pipeline = settings.pipeline;
  return scene;
}

// Applies one `--set NAME=VALUE` to every material that has the property.
void apply_setting(const std::string& setting, Scene& scene, Assets& assets) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos)
    fail({}, fmt::format("--set needs NAME=VALUE, not '{}'", setting), "usage");
  const std::string name(trim(setting.substr(0, equals)));
  const YamlValue value = YamlValue::parse(setting.substr(equals + 1), "", name);
  if (set_everywhere(scene, value, {}, assets)) return;
  fail({}, fmt::format("--set: no material has a property '{}'", name), "unknown-property",
       suggest_property(name, scene.materials));
}

// `depth` counts the `base` keys followed to reach this input, so that a cycle is caught.
Scene read_input(const std::filesystem::path& input, const LoadOptions& options, Assets& assets,
                 int depth = 0);

Scene read_by_kind(const std::filesystem::path& input, const LoadOptions& options, Assets& assets,
                   int depth) {
  const std::string extension = extension_of(input);
  if (is_unity_scene(input)) {
    Scene scene = load_unity_scene(input, options, assets);
    if (!options.time) choose_busiest_time(scene);
    return scene;
  }
  const auto refuse_unitys_options = [&] {
    if (options.camera || !options.activate.empty() || !options.deactivate.empty())
      fail({utf8(input)},
           "only a Unity scene or prefab has cameras to choose and objects to switch", "usage");
  };
  if (extension == ".yaml" || extension == ".yml") {
    const YamlValue root = YamlValue::parse(read_text(input), utf8(input), "the scene");
    const auto base = root["base"];
    if (!base) {
      refuse_unitys_options();
      return read_scene_file(root, input.parent_path(), options.time, assets);
    }
    if (depth >= limits::kMaxNesting)
      fail(base->where(), "the bases of this scene lead round in a circle", "scene-cycle");
    return read_based_scene(root, input.parent_path(), options, assets,
                            [depth](const std::filesystem::path& file,
                                    const LoadOptions& its_options, Assets& its_assets) {
                              return read_input(file, its_options, its_assets, depth + 1);
                            });
  }
  refuse_unitys_options();
  if (is_model(input)) return model_scene({input, {}, options.time.value_or(0)}, assets);
  if (is_shader_file(input) || extension == ".mat") return preview_of(input, assets);
  if (std::error_code error; !is_regular_file(input, error))
    read_bytes(input);  // Throws: a missing file is a better message than an unknown kind.
  fail({utf8(input)}, "this is no kind of file that Impasto reads", "file",
       "give a scene (.unity, .prefab, .yaml), a model (.gltf, .glb, .obj, .fbx), a .shader, a "
       ".shadergraph or a .mat");
}

Scene read_input(const std::filesystem::path& input, const LoadOptions& options, Assets& assets,
                 int depth) {
  Scene scene = read_by_kind(input, options, assets, depth);
  if (scene.origin.empty()) scene.origin = input;
  if (!uses_urp(scene)) return scene;
  scene.pipeline = Pipeline::Universal;
  for (Material& material : scene.materials) {
    if (material.follows_pipeline) convert_to_urp(material, assets.shaders());
  }
  return scene;
}

}  // namespace

bool is_input(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  return is_model(file) || is_unity_scene(file) || extension == ".yaml" || extension == ".yml" ||
         is_shader_file(file) || extension == ".mat";
}

Scene load_scene(const std::filesystem::path& input, const LoadOptions& options,
                 Diagnostics& diagnostics) {
  AssetIndex index(options.progress);
  return load_scene(input, options, diagnostics, index);
}

Scene load_scene(const std::filesystem::path& input, const LoadOptions& options,
                 Diagnostics& diagnostics, AssetIndex& index) {
  Assets assets(options, diagnostics, index);
  Scene scene = read_input(input, options, assets);
  scene.time = options.time.value_or(scene.time);
  scene.samples = options.samples.value_or(scene.samples);
  if (options.size) resize(scene, *options.size);
  for (const std::string& setting : options.settings) apply_setting(setting, scene, assets);
  return scene;
}

}  // namespace impasto
