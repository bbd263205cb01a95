#include "camera_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "fail.h"
#include "text.h"
#include "urp_reader.h"

namespace impasto {
namespace {

struct FoundCamera {
  const GameObject* object;
  const UnityObject* component;
  float depth = 0;
  Field urp;  // Absent unless the project uses URP.

  bool is_overlay() const { return urp["m_CameraType"].flag(); }
  std::string_view name() const { return (*object->record)["m_Name"].text(); }
  bool draws_to_texture() const { return !(*component)["m_TargetTexture"].reference().is_null(); }
};

Camera view_from(const FoundCamera& found, const ProjectSettings& settings) {
  const UnityObject& fields = *found.component;
  const glm::mat3 axes = rotation_of(found.object->world);
  Camera camera{.automatic = false,
                .position = found.object->world[3],
                .forward = axes[2],
                .up = axes[1],
                .fov = fields["field of view"].number(60, 0.001F, 179),
                .near_plane = fields["near clip plane"].number(0.3F, -1e9F, 1e9F),
                .far_plane = fields["far clip plane"].number(1000, -1e9F, 1e30F),
                .transparent_sort = settings.transparent_sort};
  if (fields["orthographic"].flag()) {
    const float size = fields["orthographic size"].number(5, -1e9F, 1e9F);
    camera.orthographic_size = size != 0 ? size : 1e-6F;
  } else {
    camera.near_plane = std::max(camera.near_plane, 1e-5F);
  }
  camera.far_plane = std::max(camera.far_plane, camera.near_plane + 0.01F);
  return camera;
}

// Null, with a note, if the texture cannot be found.
std::shared_ptr<const RenderTexture> target_of(const FoundCamera& found,
                                               const SceneContext& context) {
  const Field reference = (*found.component)["m_TargetTexture"];
  Assets& assets = context.resources.assets();
  const auto file = assets.index().find(reference.reference().guid, *reference.origin().file);
  auto target = file ? assets.unity_texture(*file, reference.where()).render_texture : nullptr;
  if (!target)
    context.approximate(
        found.object->path,
        "its render texture is missing or is not text, so this camera is not drawn");
  return target;
}

// Deferred shading has no MSAA.
int samples_for(const FoundCamera& found, const ProjectSettings& settings) {
  const UnityObject& fields = *found.component;
  const bool is_deferred =
      fields["m_RenderingPath"].integer(-1) > 1 && settings.pipeline != Pipeline::Universal;
  return fields["m_AllowMSAA"].flag(true) && !is_deferred ? settings.samples : 1;
}

void note_camera_features(const FoundCamera& found, const SceneContext& context) {
  const UnityObject& fields = *found.component;
  const auto note_if = [&](bool holds, const std::string& cause) {
    if (holds) context.approximate(found.object->path, cause);
  };
  const std::int64_t path = fields["m_RenderingPath"].integer(-1);
  note_if(path != -1 && path != 1 && context.settings.pipeline != Pipeline::Universal,
          "its rendering path is not forward, and it is drawn as if it were");
  note_if(found.urp["m_RenderPostProcessing"].flag(), "its post-processing is not drawn");
  note_if(fields["m_projectionMatrixMode"].integer() == 2,
          "its physical camera's gate fit and lens shift are not applied");
}

UniversalCamera universal_camera(const Field& data) {
  // Each option is 0 for off, 1 for on, and 2 for the pipeline's setting.
  const auto option = [&](const char* key) {
    const std::int64_t value = data[key].integer(2);
    return value == 2 ? std::nullopt : std::optional(value != 0);
  };
  const std::int64_t renderer = data["m_RendererIndex"].integer(-1);
  return {renderer < 0 ? std::nullopt : std::optional<std::size_t>(renderer),
          option("m_RequiresDepthTextureOption"), option("m_RequiresOpaqueTextureOption"),
          data["m_RenderShadows"].flag(true)};
}

// Adds the overlay cameras of URP's stack after the scene's last camera, which is their base.
void add_stack(const FoundCamera& base, const SceneContext& context, CameraIndices& indices) {
  const SceneCamera shared = context.scene.cameras.back();
  for (const Field& reference : base.urp["m_Cameras"].children()) {
    const GameObject* object = context.hierarchy.owner_of(reference);
    if (object == nullptr || !object->active) continue;
    context.attempt(object->path, "Camera", [&] {
      const FoundCamera found{object, object->enabled_component(ClassId::Camera), 0,
                              urp_camera_data(*object)};
      if (found.component == nullptr || !found.is_overlay()) return;
      if (object->problem) throw Error(ErrorKind::BadInput, *object->problem);
      SceneCamera camera{
          .name = std::string(found.name()),
          .view = view_from(found, context.settings),
          .clear = found.urp["m_ClearDepth"].flag(true) ? ClearFlags::Depth : ClearFlags::Nothing,
          .culling_mask = (*found.component)["m_CullingMask"].mask(),
          .viewport = shared.viewport,
          .target = shared.target,
          .universal = universal_camera(found.urp)};
      camera.universal.is_overlay = true;
      if (found.urp["m_RenderPostProcessing"].flag())
        context.approximate(object->path, "its post-processing is not drawn");
      indices[object] = context.scene.cameras.size();
      context.scene.cameras.push_back(std::move(camera));
    });
  }
}

std::vector<FoundCamera> find_cameras(const SceneContext& context,
                                      const std::optional<std::string>& chosen) {
  std::vector<FoundCamera> cameras;
  std::vector<std::string_view> names;
  std::optional<FoundCamera> named;
  for (const GameObject& object : context.hierarchy.objects()) {
    FoundCamera camera{&object, object.component(ClassId::Camera)};
    if (camera.component == nullptr) continue;
    if (context.settings.pipeline == Pipeline::Universal) camera.urp = urp_camera_data(object);
    names.push_back(object.path);
    if (chosen && (object.path == *chosen || (!named && camera.name() == *chosen))) named = camera;
    if (!object.active) continue;
    context.attempt(object.path, "Camera", [&] {
      const UnityObject& fields = *camera.component;
      camera.depth = fields["m_Depth"].number();
      // A camera that draws to a texture stays even when another is chosen, since that one may see
      // it.
      if (fields["m_Enabled"].flag(true) && !camera.is_overlay() &&
          (camera.draws_to_texture() || (!chosen && !fields["m_TargetDisplay"].flag())))
        cameras.push_back(camera);
    });
  }
  if (chosen && !named)
    fail({}, fmt::format("the scene has no camera '{}'", *chosen), "usage",
         suggest(*chosen, names));
  if (named)
    std::erase_if(cameras, [&](const FoundCamera& each) { return each.object == named->object; });
  std::ranges::stable_sort(cameras, {}, [](const FoundCamera& each) {
    return std::pair(!each.draws_to_texture(), each.depth);
  });
  if (named) cameras.push_back(*named);
  return cameras;
}

}  // namespace

CameraIndices read_cameras(const SceneContext& context, const std::optional<std::string>& chosen) {
  constexpr glm::vec4 kUnitysBlue{0.192157F, 0.301961F, 0.474510F, 0};
  Scene& scene = context.scene;
  const std::vector<FoundCamera> cameras = find_cameras(context, chosen);
  std::optional<std::size_t> main;  // In `scene.cameras`.
  bool main_is_tagged = false;
  CameraIndices indices;
  const auto add = [&](const FoundCamera& found) {
    const UnityObject& fields = *found.component;
    if (found.object->problem) throw Error(ErrorKind::BadInput, *found.object->problem);
    const Field rect = fields["m_NormalizedViewPortRect"];
    SceneCamera camera{
        .name = std::string(found.name()),
        .view = view_from(found, context.settings),
        .background = fields["m_BackGroundColor"].color(kUnitysBlue),
        .clear = static_cast<ClearFlags>(fields["m_ClearFlags"].integer(1, 1, 4) - 1),
        .culling_mask = fields["m_CullingMask"].mask(),
        .viewport = {rect["x"].number(0, -1, 1), rect["y"].number(0, -1, 1),
                     rect["width"].number(1, 0, 2), rect["height"].number(1, 0, 2)}};
    camera.universal = universal_camera(found.urp);
    // A base camera of URP always clears its depth, and has no "Depth only".
    if (context.settings.pipeline == Pipeline::Universal && camera.clear >= ClearFlags::Depth)
      camera.clear = camera.clear == ClearFlags::Depth ? ClearFlags::Color : ClearFlags::Depth;
    // The chosen camera draws to the screen, whatever its target.
    const bool on_screen = !found.draws_to_texture() || (chosen && &found == &cameras.back());
    if (!on_screen && !(camera.target = target_of(found, context))) return;
    if (const UnityObject* own = found.object->component(ClassId::Skybox);
        own != nullptr && (*own)["m_Enabled"].flag(true) &&
        !(*own)["m_CustomSkybox"].reference().is_null())
      camera.skybox = context.resources.fixed_material((*own)["m_CustomSkybox"]);
    note_camera_features(found, context);
    const bool is_tagged = (*found.object->record)["m_TagString"].text() == "MainCamera";
    if (on_screen && (!main || (is_tagged && !main_is_tagged))) {
      scene.hdr = fields["m_HDR"].flag();
      scene.samples = samples_for(found, context.settings);
      main = scene.cameras.size();
      main_is_tagged = is_tagged;
    }
    indices[found.object] = scene.cameras.size();
    scene.cameras.push_back(std::move(camera));
    add_stack(found, context, indices);
  };
  for (const FoundCamera& found : cameras)
    context.attempt(found.object->path, "Camera", [&] { add(found); });
  for (const FoundCamera& found : cameras) {
    if (!main || found.draws_to_texture() || !indices.contains(found.object) ||
        samples_for(found, context.settings) == scene.samples)
      continue;
    context.approximate(found.object->path,
                        "it is drawn with the main camera's MSAA, and not its own");
  }
  if (!main) {
    scene.samples = context.settings.samples;
    scene.cameras.emplace_back();
    scene.shadow_distance =
        HUGE_VALF;  // The automatic camera stands as far back as the scene is large.
    return indices;
  }
  scene.camera = *std::exchange(scene.cameras[*main].view, std::nullopt);
  scene.clear_color = scene.cameras[*main].background;
  return indices;
}

}  // namespace impasto
