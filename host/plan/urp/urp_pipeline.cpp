// URP's frame: shadow maps, a prepass, opaque objects, the skybox, the camera's textures and
// transparent objects, with Render Objects features between them.
#include "urp_pipeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "fail.h"
#include "impasto/plan.h"
#include "lighting/lights.h"
#include "lighting/skybox.h"
#include "overrides.h"
#include "urp_lights.h"
#include "urp_textures.h"

namespace impasto {
namespace {

const UniversalRenderer& renderer_for(const Scene& scene, const PlacedCamera& camera) {
  // Overlay canvases are drawn after the pipeline, so no setting of a renderer reaches them.
  static const UniversalRenderer kPlain;
  const UniversalSettings& settings = scene.universal;
  return camera.viewpoint.index
             ? settings.renderers.at(camera.universal.renderer.value_or(settings.default_renderer))
             : kPlain;
}

class CameraPlanner {
 public:
  explicit CameraPlanner(const PlanContext& context)
      : context_(context),
        renderer_(renderer_for(context.scene, context.camera)),
        draws_(list_urp_draws(context, renderer_)),
        lights_(context, renderer_),
        textures_(context, renderer_, [this](const char* name) { return reads(name); }),
        view_(view_of(context.list.camera, context.list.aspect)) {}

  void run() {
    lit_ = lights_.append_shadows(globals());
    append_clear(context_);
    textures_.append_prepass(settings(view_));

    // A feature goes before URP's own step of the same event.
    std::multimap<int, std::function<void()>> steps;
    for (std::size_t i = 0; i < draws_.features.size(); ++i) {
      const RenderObjects& feature = renderer_.render_objects[i];
      steps.emplace(feature.event, [&, i] { append_feature(feature, draws_.features[i]); });
    }
    steps.emplace(pass_event::kBeforeOpaques, [&] { append_opaques(); });
    steps.emplace(pass_event::kAfterOpaques, [&] { textures_.append_after_opaques(); });
    steps.emplace(pass_event::kBeforeSkybox, [&] { append_sky(); });
    steps.emplace(pass_event::kAfterSkybox,
                  [&] { textures_.append_after_skybox(settings(view_)); });
    steps.emplace(pass_event::kBeforeTransparents, [&] {
      append_all(draws_.transparents, {.stencil = renderer_.stencil}, settings(view_));
    });
    steps.emplace(pass_event::kAfterTransparents, [&] { textures_.append_after_transparents(); });
    for (const auto& [event, step] : steps) step();
    if (!context_.camera.viewpoint.index) note_scaled_overlays();
  }

 private:
  Keywords keywords_of(const RenderItem& item, const PassRef& pass) const {
    if (pass.role == PassRole::Magenta) return {};
    Keywords keywords = lights_.keywords_for(item, pass);
    const auto& values = item.technique->material().values;
    if (const auto masks = values.find("_AlphaToMask"); context_.camera.samples > 1 &&
                                                        item.opaque() && masks != values.end() &&
                                                        masks->second.x != 0)
      keywords.insert(kAlphaToMaskAvailable);
    return keywords;
  }

  static RenderItem as_drawn(const ListedPass& listed) {
    RenderItem item = *listed.item;
    item.technique = listed.technique;
    return item;
  }

  bool reads(const char* texture) const {
    const auto any_reads = [&](const ListedPasses& passes) {
      return std::ranges::any_of(passes, [&](const ListedPass& listed) {
        return listed.technique->ready(*listed.pass, keywords_of(as_drawn(listed), *listed.pass))
            .program->uses(texture);
      });
    };
    return any_reads(draws_.opaques) || any_reads(draws_.transparents) ||
           std::ranges::any_of(draws_.features, any_reads);
  }

  std::shared_ptr<const Bindings> globals() const {
    const Scene& scene = context_.scene;
    Bindings bindings = frame_bindings(scene, context_.list.camera, context_.camera.size);
    // A caster or a prepass may read the camera's textures too, and finds none made.
    bindings.parent = std::make_shared<Bindings>(context_.builder.lasting_textures());
    add_ambient_bindings(scene, bindings);
    const glm::vec2 size = context_.camera.size;
    bindings.set("_ScaledScreenParams", glm::vec4(size, 1.0F + 1.0F / size));
    bindings.set("_ScreenSize", glm::vec4(size, 1.0F / size));
    if (!context_.camera.texture) {  // `_ScreenParams` takes no notice of the render scale.
      const glm::vec2 full =
          glm::round(size * glm::vec2(scene.width, scene.height) / glm::vec2(frame_size_of(scene)));
      bindings.set("_ScreenParams", glm::vec4(full, 1.0F + 1.0F / full));
    }
    bindings.set("_GlossyEnvironmentColor", in_color_space({scene.ambient, 1}, scene.linear));
    return std::make_shared<Bindings>(std::move(bindings));
  }

  // For draws to the camera, with the textures that have been made by now.
  DrawSettings settings(const View& view) const {
    auto textures = std::make_shared<Bindings>(context_.builder.lasting_textures());
    textures->parent = lit_;
    DrawSettings made =
        settings_for(context_.target, context_.list.camera, view, std::move(textures));
    made.camera_color = true;
    made.viewport = context_.camera.viewport;
    return made;
  }

  void append_all(const ListedPasses& passes, const StateOverride& state,
                  const DrawSettings& settings) {
    for (const ListedPass& listed : passes) {
      const RenderItem item = as_drawn(listed);
      Draw draw =
          context_.builder.make_draw(item, *listed.pass, keywords_of(item, *listed.pass), settings);
      if (listed.pass->role != PassRole::Magenta) apply_override(state, draw);
      if (listed.technique != listed.item->technique)
        draw.label.queue = listed.item->technique->queue();
      lights_.add_object_lights(item, draw);
      textures_.check_reads(item, draw);
      context_.builder.append(std::move(draw));
    }
  }

  void append_opaques() {
    StateOverride state{.stencil = renderer_.stencil};
    if (primes_depth(context_.camera, renderer_)) {
      state.depth_test = Compare::Equal;
      state.depth_write = false;
      warn_of_unprimed();
    }
    append_all(draws_.opaques, state, settings(view_));
  }

  void warn_of_unprimed() const {
    std::set<const Technique*> seen;
    for (const auto& [item, technique, pass] : draws_.opaques) {
      if (pass->role == PassRole::Magenta || !seen.insert(technique).second ||
          !passes_for(*technique, renderer_.needs_normals ? kNormalsModes : kDepthModes).empty())
        continue;
      const char* mode = renderer_.needs_normals ? "DepthNormals" : "DepthOnly";
      warn(context_.diagnostics, pass->pass->where,
           fmt::format("'{}' has no {} pass, so under depth priming it vanishes, as in Unity",
                       technique->material().name, mode),
           "priming-without-depth-pass",
           fmt::format("add a pass of LightMode {}, or turn Depth Priming off", mode));
    }
  }

  void append_sky() {
    if (context_.camera.skybox && !renderer_.is_2d)
      append_skybox(context_, context_.techniques.of_material(*context_.camera.skybox),
                    settings(view_));
  }

  void append_feature(const RenderObjects& feature, const ListedPasses& passes) {
    Camera camera = context_.list.camera;
    camera.fov = feature.fov.value_or(camera.fov);
    View view = view_of(camera, context_.list.aspect);
    view.world_to_view[3] += glm::vec4(feature.camera_offset, 0);
    append_all(passes,
               {.depth_test = feature.depth_test,
                .depth_write = feature.depth_write,
                .stencil = feature.stencil,
                .where = feature.where},
               settings(view));
  }

  void note_scaled_overlays() const {
    const Scene& scene = context_.scene;
    if (frame_size_of(scene) == glm::ivec2(scene.width, scene.height)) return;
    for (const ListedPass& listed : draws_.transparents)
      context_.accountant.add_approximation(
          *listed.item,
          "it is drawn at the render scale, and Unity draws overlays at the screen's size");
  }

  const PlanContext& context_;
  const UniversalRenderer& renderer_;
  const UrpDraws draws_;
  UrpLights lights_;
  UrpTextures textures_;
  const View view_;
  std::shared_ptr<const Bindings>
      lit_;  // The camera's variables, with those of lights and shadows.
};

}  // namespace

void UrpPipeline::choose_sorting(const Scene& scene, PlacedCamera& camera) const {
  const UniversalRenderer& renderer = renderer_for(scene, camera);
  camera.sorting.all_transparent = renderer.is_2d;
  if (primes_depth(camera, renderer)) camera.viewpoint.camera.opaque_sort = OpaqueSort::None;
}

void UrpPipeline::plan(const PlanContext& context) const { CameraPlanner(context).run(); }

}  // namespace impasto
