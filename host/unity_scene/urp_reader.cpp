#include "urp_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "os_paths.h"
#include "saved_texture.h"

namespace impasto {
namespace {

// The GUIDs of URP's scripts, which tell what an asset is.
constexpr std::string_view kPipelineScript = "bf2edee5c58d82540a51f03df9d42094",
                           kForwardScript = "de640fe3d0db1804a85f9fc8f5cadab6",
                           k2dScript = "11145981673336645838492a2d98e247",
                           kRenderObjectsScript = "6b3d386ba5cd94485973aee1479b272e",
                           kOcclusionScript = "f62c9c65cf3354c93be831c8bc075510",
                           kFullScreenScript = "b00045f12942b46c698459096c89274e",
                           kCameraScript = "a79441f348de89743a2939f4d699eac1";

std::string script_guid(const Field& asset) { return asset["m_Script"].reference().guid; }

// The scripted object that a reference names. Throws `Error`.
Field follow(const Field& reference, const char* what, Assets& assets) {
  const std::filesystem::path file = assets.locate(reference, what);
  const Field found = assets.serialized(file, reference.where())
                          .find(ClassId::MonoBehaviour, reference.reference().id);
  if (!found)
    fail(reference.where(), fmt::format("'{}' does not hold this {}", utf8(file.filename()), what),
         "missing-object");
  return found;
}

// Before URP 7 an asset had one renderer, and no list.
std::vector<Field> renderers_of(const Field& asset) {
  std::vector<Field> renderers = asset["m_RendererDataList"].children();
  if (renderers.empty()) renderers = {asset["m_RendererData"]};
  return renderers;
}

std::size_t default_renderer_of(const Field& asset) {
  return asset["m_DefaultRendererIndex"].integer(0, 0,
                                                 static_cast<int>(renderers_of(asset).size()) - 1);
}

// Unity numbers comparisons from 1, and keeps 0 for "disabled".
Compare compare_of(const Field& value, Compare otherwise) {
  const int number = value.integer(static_cast<int>(otherwise) + 1, 0, 8);
  return number == 0 ? Compare::Always : static_cast<Compare>(number - 1);
}

std::optional<StencilState> stencil_of(const Field& fields) {
  if (!fields["overrideStencilState"].flag()) return {};
  const auto operation = [&](const char* key) {
    return fields[key].choice(StencilOp::Keep, StencilOp::DecrWrap);
  };
  const StencilFace face{compare_of(fields["stencilCompareFunction"], Compare::Always),
                         operation("failOperation"), operation("zFailOperation"),
                         operation("passOperation")};
  return StencilState{
      .ref = static_cast<std::uint8_t>(fields["stencilReference"].integer(0, 0, 255)),
      .front = face,
      .back = face};
}

RenderObjects read_render_objects(const Field& feature, Resources& resources) {
  enum class Override : std::uint8_t { None, Material, Shader };
  const Field fields = feature["settings"], filter = fields["filterSettings"];
  RenderObjects read{.name = std::string(feature["m_Name"].text()),
                     .where = feature.where(),
                     .event = fields["Event"].integer(pass_event::kAfterOpaques, 0, 2000),
                     .transparent = filter["RenderQueueType"].flag(),
                     .layer_mask = filter["LayerMask"] ? filter["LayerMask"].mask() : 0,
                     .stencil = stencil_of(fields["stencilSettings"])};
  for (const Field& name : filter["PassNames"].children())
    read.light_modes.emplace_back(name.text());
  const Override mode = fields["overrideMode"].choice(Override::Material, Override::Shader);
  if (mode == Override::Material && !fields["overrideMaterial"].reference().is_null()) {
    read.material = resources.fixed_material(fields["overrideMaterial"]);
    read.pass = fields["overrideMaterialPassIndex"].integer(0, -1, INT32_MAX);
  } else if (mode == Override::Shader && !fields["overrideShader"].reference().is_null()) {
    read.shader = resources.assets().shader(fields["overrideShader"]);
    read.pass = fields["overrideShaderPassIndex"].integer(0, -1, INT32_MAX);
  }
  if (fields["overrideDepthState"].flag()) {
    read.depth_test = compare_of(fields["depthCompareFunction"], Compare::LEqual);
    read.depth_write = fields["enableWrite"].flag(true);
  }
  if (const Field camera = fields["cameraSettings"]; camera["overrideCamera"].flag()) {
    read.fov = camera["cameraFieldOfView"].number(60, 0.001F, 179);
    read.camera_offset = camera["offset"].vec3();
  }
  return read;
}

void read_feature(const SceneContext& context, const Field& feature, const std::string& owner,
                  UniversalRenderer& renderer) {
  if (!feature["m_Active"].flag(true)) return;
  const std::string script = script_guid(feature);
  if (script == kRenderObjectsScript)
    return renderer.render_objects.push_back(read_render_objects(feature, context.resources));
  // These two say which textures they want, so the prepass that they cause is drawn.
  if (script == kOcclusionScript) {
    renderer.needs_depth = true;
    renderer.needs_normals |= feature["m_Settings"]["Source"].flag(true);
  } else if (script == kFullScreenScript) {
    renderer.needs_depth |= (feature["requirements"].integer() & 1) != 0;
    renderer.needs_normals |= (feature["requirements"].integer() & 2) != 0;
  }
  context.approximate(
      owner, fmt::format("its renderer feature '{}' is not drawn", feature["m_Name"].text()));
}

UniversalRenderer read_renderer(const SceneContext& context, const Field& fields) {
  enum class Path : std::uint8_t { Forward, Deferred, ForwardPlus, DeferredPlus };
  const std::string name = utf8(fields.origin().file->filename());
  const Path path = fields["m_RenderingMode"].choice(Path::Forward, Path::DeferredPlus);
  const bool is_deferred = path == Path::Deferred || path == Path::DeferredPlus;
  const bool is_2d = script_guid(fields) == k2dScript;
  UniversalRenderer renderer{
      .is_2d = is_2d,
      .forward_plus = path != Path::Forward,
      .depth_priming = fields["m_DepthPrimingMode"].flag(),
      .is_deferred = is_deferred,
      .depth_texture_mode = fields["m_CopyDepthMode"].choice(DepthTextureMode::AfterOpaques,
                                                             DepthTextureMode::Prepass),
      .opaque_mask = fields[is_2d ? "m_LayerMask" : "m_OpaqueLayerMask"].mask(),
      .transparent_mask = fields[is_2d ? "m_LayerMask" : "m_TransparentLayerMask"].mask(),
      .transparents_receive_shadows = fields["m_ShadowTransparentReceive"].flag(true),
      .stencil = stencil_of(fields["m_DefaultStencilState"])};
  if (is_deferred)
    context.approximate(name, "its rendering path is deferred, and it is drawn as Forward+");
  if (!is_2d && script_guid(fields) != kForwardScript)
    context.approximate(name, "it is a custom renderer, and is drawn as URP's own forward one");
  for (const Field& reference : fields["m_RendererFeatures"].children()) {
    if (reference.reference().is_null()) continue;
    context.attempt(name, "ScriptableRendererFeature", [&] {
      read_feature(context, follow(reference, "renderer feature", context.resources.assets()), name,
                   renderer);
    });
  }
  return renderer;
}

std::vector<float> cascade_splits_of(const Field& asset) {
  // Before URP 10 the count was an enum of 1, 2 and 4.
  const int count =
      asset["m_ShadowCascadeCount"].integer(1 << asset["m_ShadowCascades"].integer(0, 0, 2), 1, 4);
  const glm::vec3 splits = count == 2   ? glm::vec3(asset["m_Cascade2Split"].number(0.25F))
                           : count == 3 ? asset["m_Cascade3Split"].vec3({0.1F, 0.3F, 1})
                                        : asset["m_Cascade4Split"].vec3({0.067F, 0.2F, 0.467F});
  std::vector<float> ends;
  for (int i = 0; i + 1 < count; ++i) {
    const float least = (ends.empty() ? 0 : ends.back()) + 1e-3F;
    ends.push_back(splits[i] >= least ? std::min(splits[i], 0.99F + 1e-3F * static_cast<float>(i))
                                      : least);
  }
  return ends;
}

void read_settings(const Field& asset, Scene& scene) {
  UniversalSettings& settings = scene.universal;
  settings.renderers.resize(renderers_of(asset).size());
  settings.default_renderer = default_renderer_of(asset);
  settings.depth_texture = asset["m_RequireDepthTexture"].flag();
  settings.opaque_texture = asset["m_RequireOpaqueTexture"].flag();
  settings.opaque_downsampling = 1 << asset["m_OpaqueDownsampling"].integer(1, 0, 2);
  settings.render_scale = asset["m_RenderScale"].number(1, 0.1F, 2);
  settings.main_light = asset["m_MainLightRenderingMode"].flag(true);
  settings.additional_lights = asset["m_AdditionalLightsRenderingMode"].choice(
      AdditionalLights::PerPixel, AdditionalLights::PerVertex);
  settings.lights_per_object = asset["m_AdditionalLightsPerObjectLimit"].integer(4, 0, 8);
  settings.main_shadows = asset["m_MainLightShadowsSupported"].flag(true);
  settings.additional_shadows = asset["m_AdditionalLightShadowsSupported"].flag();
  settings.additional_shadow_atlas =
      asset["m_AdditionalLightsShadowmapResolution"].integer(2048, 16, 8192);
  scene.cascade_splits = cascade_splits_of(asset);
  scene.hdr &= asset["m_SupportsHDR"].flag(true);
}

}  // namespace

void read_pipeline_asset(ProjectSettings& settings, Assets& assets) {
  const Field reference = std::exchange(settings.pipeline_asset, {});
  try {
    if (reference.reference().is_null()) return;
    settings.pipeline = Pipeline::Automatic;
    const Field asset = follow(reference, "render pipeline asset", assets);
    if (script_guid(asset) != kPipelineScript) {
      settings.approximate.emplace_back(
          "the project's render pipeline is HDRP or its own, whose rules are not followed");
      return;
    }
    settings.samples = samples_in(asset["m_MSAA"]);
    settings.shadows = true;
    settings.shadow_map_size = asset["m_MainLightShadowmapResolution"].integer(2048, 16, 8192);
    settings.shadow_distance = asset["m_ShadowDistance"].number(50);
    settings.shadow_cascades = 1;
    settings.dynamic_batching = asset["m_SupportsDynamicBatching"].flag();
    settings.pipeline = Pipeline::Universal;
    settings.pipeline_asset = asset;
    const Field renderer = renderers_of(asset)[default_renderer_of(asset)];
    if (renderer.reference().is_null()) return;
    if (const Field fields = follow(renderer, "renderer", assets);
        script_guid(fields) == k2dScript && fields["m_TransparencySortMode"].flag())
      settings.read_sorting(fields);
  } catch (const Error& error) {
    if (settings.pipeline_asset) return;  // A renderer that fails is named when it is read.
    const Diagnostic& cause = error.diagnostic();
    constexpr const char* kResult =
        "so the render pipeline is chosen by the materials, with its default settings";
    warn(assets.diagnostics(), cause.where, fmt::format("{}, {}", cause.message, kResult),
         cause.rule, cause.hint);
    settings.approximate.push_back(
        fmt::format("the pipeline asset could not be read, {}", kResult));
  }
}

void read_pipeline(const SceneContext& context, const std::string& scene_name) {
  Scene& scene = context.scene;
  scene.pipeline = context.settings.pipeline;
  const Field asset = context.settings.pipeline_asset;
  if (!asset) return;
  context.attempt(scene_name, "UniversalRenderPipelineAsset", [&] {
    read_settings(asset, scene);
    scene.universal.srp_batcher = asset["m_UseSRPBatcher"].flag(true);
  });
  const std::vector<Field> references = renderers_of(asset);
  std::set<std::size_t> used{scene.universal.default_renderer};
  for (SceneCamera& camera : scene.cameras) {
    std::optional<std::size_t>& index = camera.universal.renderer;
    if (index && (*index >= scene.universal.renderers.size() || !references[*index].is_map()))
      index.reset();
    if (index) used.insert(*index);
  }
  for (const std::size_t index : used) {
    try {
      if (!references[index].reference().is_null())
        scene.universal.renderers[index] = read_renderer(
            context, follow(references[index], "renderer", context.resources.assets()));
    } catch (const Error& error) {
      const Diagnostic& cause = error.diagnostic();
      warn(context.diagnostics(), cause.where, cause.message + "; URP's default renderer is taken",
           cause.rule, cause.hint);
      context.approximate(scene_name,
                          "its renderer could not be read, so URP's default one is taken");
    }
  }
  if (scene.universal.renderers[scene.universal.default_renderer].is_deferred) scene.samples = 1;
}

void match_urp_version(const SceneContext& context) {
  constexpr int kAssetOfUrp17 = 12;
  constexpr float kLessOrEqual = 4;
  if (context.settings.pipeline_asset["k_AssetVersion"].integer(kAssetOfUrp17) >= kAssetOfUrp17)
    return;
  for (Material& material : context.scene.materials) {
    if (is_built_in(*material.shader, "Universal Render Pipeline/2D/Sprite-Lit-Default"))
      material.values["_ZTest"].x = kLessOrEqual;
  }
}

Field urp_camera_data(const GameObject& object) {
  for (const UnityObject* component : object.components) {
    if (component->type == ClassId::MonoBehaviour &&
        script_guid(component->fields()) == kCameraScript)
      return component->fields();
  }
  return {};
}

}  // namespace impasto
