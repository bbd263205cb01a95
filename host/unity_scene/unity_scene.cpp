#include "unity_scene.h"

#include "camera_reader.h"
#include "fail.h"
#include "files.h"
#include "light_reader.h"
#include "os_paths.h"
#include "renderer_reader.h"
#include "ui/canvas_reader.h"
#include "ui/rect_transforms.h"
#include "unknowns.h"
#include "urp_reader.h"

namespace impasto {
namespace {

// One file with its prefabs expanded, ready for the readers of its components.
struct OpenScene {
  OpenScene(const SerializedFile& its_file, const glm::mat4& placement, const LoadOptions& options,
            Assets& assets, Scene& scene)
      : file(its_file),
        settings(read_project_settings(file.path(), assets)),
        resources(assets, scene.materials),
        sprites(settings, assets),
        fonts(assets),
        prefabs(file, resources.models(), assets),
        hierarchy(prefabs, placement, options, assets.diagnostics()),
        context{hierarchy, settings, resources, sprites, fonts, scene} {}

  // Reads all that follows from the cameras.
  void read_content(RootCanvases::Options canvas_options, bool is_prefab,
                    const Progress& progress) {
    canvas_options.screen = resources.assets().screen_size().value_or(
        glm::ivec2(context.scene.width, context.scene.height));
    canvas_options.lends_canvas = is_prefab;
    const RootCanvases canvases(context, canvas_options);
    lay_out_rects(context, canvases, hierarchy);
    read_lights(context, sun());
    read_renderers(context, is_prefab, progress);
    read_graphics(context, canvases);
    name_unknowns(context, file);
  }

  // The light that the scene's lighting settings name as its sun; null if there is none.
  const UnityObject* sun() const {
    for (const UnityObject& object : prefabs.objects()) {
      if (object.type == ClassId::RenderSettings && object["m_Sun"].is_map())
        return prefabs.find(object["m_Sun"]);
    }
    return nullptr;
  }

  const SerializedFile& file;
  const ProjectSettings settings;
  Resources resources;
  SpriteAssets sprites;
  FontAssets fonts;
  const Prefabs prefabs;
  Hierarchy hierarchy;
  const SceneContext context;
};

const SerializedFile& read_scene_text(const std::filesystem::path& path,
                                      const SourceLocation& named_at, Assets& assets) {
  const SerializedFile& file = assets.serialized(path, named_at);
  if (file.records().empty() || file.records()[0].type == ClassId{})
    fail({utf8(path), 1}, "this file holds no Unity objects", "unity-asset",
         "it may be empty, or of another kind");
  return file;
}

}  // namespace

bool is_unity_scene(const std::filesystem::path& file) {
  return extension_of(file) == ".unity" || extension_of(file) == ".prefab";
}

Scene load_unity_scene(const std::filesystem::path& file, const LoadOptions& options,
                       Assets& assets) {
  Scene scene;
  OpenScene open(read_scene_text(file, {}, assets), glm::mat4(1), options, assets, scene);
  const bool is_prefab = extension_of(file) == ".prefab";
  const ProjectSettings& settings = open.settings;
  scene.linear = settings.linear;
  scene.dynamic_batching = settings.dynamic_batching;
  scene.pixel_lights = settings.pixel_lights;
  scene.shadow_distance = settings.shadow_distance;
  scene.shadow_cascades = settings.shadow_cascades;
  if (!is_prefab) {
    scene.lights.clear();
    open.context.attempt(utf8(file.filename()), "RenderSettings", [&] {
      read_render_settings(open.context, open.file.first(ClassId::RenderSettings));
    });
  }
  scene.sort_axis = settings.sort_axis;
  RootCanvases::Options canvas_options{.overlays = !options.camera};
  if (!is_prefab || options.camera) {
    canvas_options.cameras = read_cameras(open.context, options.camera);
  } else {
    scene.shadow_distance = HUGE_VALF;
  }
  read_pipeline(open.context, utf8(file.filename()));
  open.read_content(canvas_options, is_prefab, options.progress);
  match_urp_version(open.context);
  return scene;
}

void add_unity_prefab(const std::filesystem::path& file, const SourceLocation& named_at,
                      const glm::mat4& placement, const std::string& name, Assets& assets,
                      Scene& scene) {
  const std::size_t objects = scene.objects.size(), left_out = scene.left_out.size();
  OpenScene open(read_scene_text(file, named_at, assets), placement, {}, assets, scene);
  open.read_content({}, true, {});
  if (name.empty() || open.hierarchy.objects().empty()) return;
  const auto rename = [&](std::string& path) {
    path.replace(0, open.hierarchy.objects().front().path.size(), name);
  };
  for (Object& object : std::span(scene.objects).subspan(objects)) rename(object.name);
  for (LeftOut& part : std::span(scene.left_out).subspan(left_out)) rename(part.object);
}

}  // namespace impasto
