// The forward renderer's frame: depth textures, shadows, opaque, skybox, transparent.
#include "impasto/plan.h"

#include <fmt/core.h>

#include <algorithm>

#include "accounting.h"
#include "fail.h"
#include "lights.h"
#include "material_values.h"
#include "shadows.h"
#include "skybox.h"

namespace impasto {
namespace {

class Planner {
 public:
  Planner(const Scene& scene, Compiled& compiled, Diagnostics& diagnostics)
      : scene_(scene),
        diagnostics_(diagnostics),
        builder_(scene, compiled, diagnostics),
        staging_(stage_scene(
            scene,
            [&](std::size_t material) -> Technique& { return builder_.technique_of(material); })),
        view_(view_of(staging_.camera, aspect_of(scene))),
        lights_(scene, staging_.in_view) {
    builder_.set_camera(staging_.camera);
    Bindings globals = frame_bindings(scene, staging_.camera);
    add_ambient_bindings(scene, globals);
    camera_textures_->parent = globals_ = std::make_shared<Bindings>(std::move(globals));
    unlit_ = scope_of(0, view_, camera_textures_);
  }

  Frame run() {
    plan_all_shadows();
    plan_camera();
    // Only those draws can tell which of the camera's textures must be drawn before them.
    Frame& frame = builder_.frame();
    const auto uses = [draws = frame.draws()](const char* name) {
      return std::ranges::any_of(draws,
                                 [&](const Draw* draw) { return draw->program->uses(name); });
    };
    const bool depth = uses("_CameraDepthTexture"), normals = uses("_CameraDepthNormalsTexture");
    const std::ptrdiff_t readers = std::ssize(frame.steps);
    if (depth) plan_depth_texture();
    if (normals) plan_depth_normals();
    std::rotate(frame.steps.begin(), frame.steps.begin() + readers, frame.steps.end());
    account_for(scene_, staging_.items,
                scene_.skybox ? &builder_.technique_of(*scene_.skybox) : nullptr, frame,
                diagnostics_);
    return std::move(frame);
  }

 private:
  ObjectLights lights_of(const Item& item) const {
    return lights_.forward(item.bounds, item.technique->has(PassRole::Additive));
  }

  // The scope of a light's passes. With no main light, the base pass gets a black one.
  const Scope& scope_under(const Light* light) {
    const auto [entry, is_new] = lit_.try_emplace(light, unlit_);
    if (!is_new) return entry->second;
    const Light given = light != nullptr ? *light : Light{.intensity = 0};
    Scope& scope = entry->second;
    scope.bindings =
        std::make_shared<Bindings>(light_bindings(given, scene_.linear, unlit_.bindings));
    scope.keywords = {light_keyword(given)};
    return scope;
  }

  const Scope& scope_for(const Item& item, const Light* light) {
    const auto shadowed = shadowed_.find(light);
    return item.opaque() && shadowed != shadowed_.end() ? shadowed->second : scope_under(light);
  }

  // A further light's map is drawn only if some pass in view can read it.
  void plan_all_shadows() {
    if (std::ranges::none_of(scene_.lights, &Light::shadows)) return;
    std::set<const Light*> wanted{lights_.main()};
    for (const Item& item : staging_.items) {
      if (!item.visible || !item.opaque()) continue;
      for (const Light* light : lights_of(item).pixel) {
        const auto receives = [&](const PassRef& pass) {
          return pass.role == PassRole::Additive &&
                 item.technique->takes(pass, shadow_keyword(*light));
        };
        if (light->shadows && !wanted.contains(light) &&
            std::ranges::any_of(item.technique->passes(), receives))
          wanted.insert(light);
      }
    }
    for (const Light& light : scene_.lights) {
      if (!light.shadows || !wanted.contains(&light)) continue;
      if (auto scope = plan_shadows(builder_, scene_, staging_, light, scope_under(&light)))
        shadowed_.emplace(&light, std::move(*scope));
    }
  }

  void plan_depth_texture() {
    const Scope scope =
        scope_of(builder_.add_target({"depth_texture", scene_.width, scene_.height}), view_,
                 globals_, {"SHADOWS_DEPTH"});
    for (const Item& item : staging_.items) {
      if (item.visible && item.opaque() && item.technique->caster())
        builder_.draw_caster(item, scope);
    }
    builder_.publish(scope.target, Aspect::Depth, "_CameraDepthTexture", *camera_textures_);
  }

  // Unity draws this with a replacement shader, which the RenderType tag picks.
  void plan_depth_normals() {
    const Scope scope = scope_of(
        builder_.add_target({"depth_normals", scene_.width, scene_.height}, {0.5F, 0.5F, 1, 1}),
        view_, globals_);
    std::map<const Technique*, Technique*> replacements;
    for (Item item : staging_.items) {
      const std::string type = item.technique->tag("rendertype");
      if (!item.visible || !item.opaque() || item.technique->passes().empty() ||
          (type != "opaque" && type != "transparentcutout"))
        continue;
      Technique*& replacement = replacements[item.technique];
      if (replacement == nullptr) {
        Material material = item.technique->material();
        material.queue = item.technique->queue();
        if (type == "transparentcutout") material.keywords.insert("_ALPHATEST_ON");
        replacement =
            &builder_.replacement("Hidden/Internal-DepthNormalsTexture", material, item.technique);
      }
      item.technique = replacement;
      builder_.draw(item, replacement->passes()[0], scope);
    }
    builder_.publish(scope.target, Aspect::Color, "_CameraDepthNormalsTexture", *camera_textures_);
  }

  void plan_camera() {
    builder_.frame().steps.emplace_back(Clear{0, in_color_space(scene_.clear_color, scene_.linear),
                                              scene_.clear_depth, scene_.clear_stencil});
    const auto transparent = std::ranges::find_if_not(staging_.items, &Item::opaque);
    std::for_each(staging_.items.begin(), transparent, [&](const Item& item) { plan_item(item); });
    if (scene_.skybox) plan_skybox(builder_, scene_, staging_.camera, scope_under(lights_.main()));
    std::for_each(transparent, staging_.items.end(), [&](const Item& item) { plan_item(item); });
  }

  void plan_item(const Item& item) {
    if (!item.visible) return;
    const ObjectLights lights = lights_of(item);
    for (const PassRef& pass : item.technique->passes()) {
      if (pass.role == PassRole::Unlit) builder_.draw(item, pass, unlit_);
      if (pass.role == PassRole::Base) plan_base(item, pass, lights);
      if (pass.role == PassRole::Vertex) plan_vertex_lit(item, pass);
      if (pass.role == PassRole::Grab) builder_.grab(pass.pass->argument);
      if (pass.role != PassRole::Additive) continue;
      for (const Light* light : lights.pixel)
        builder_.draw(item, pass, scope_for(item, light)).label.light =
            light - scene_.lights.data();
    }
  }

  void plan_base(const Item& item, const PassRef& pass, ObjectLights lights) {
    if (tag_value(pass.pass->tags, "passflags") == "onlydirectional") lights = {};
    Scope scope = scope_for(item, lights_.main());
    scope.keywords.insert("LIGHTPROBE_SH");
    if (!lights.vertex.empty()) scope.keywords.insert("VERTEXLIGHT_ON");
    if (lights.harmonic.empty()) scope.keywords.insert(kFlatAmbient);
    Draw& draw = builder_.draw(item, pass, scope);
    add_forward_bindings(scene_, lights, item.bounds.centre(), draw.bindings);
    if (!item.technique->caster() && draw.state.depth_write &&
        draw.program->uses("_ShadowMapTexture")) {
      warn(
          diagnostics_, pass.pass->where,
          fmt::format("'{}' has no ShadowCaster pass, so it is not in the depth texture, and shows "
                      "the shadows of whatever is behind it",
                      draw.label.material),
          "receiver-without-caster", R"(add one, or Fallback "VertexLit")");
    }
  }

  void plan_vertex_lit(const Item& item, const PassRef& pass) {
    Lights lights = lights_.ranked(item.bounds);
    lights.resize(std::min(lights.size(), kVertexPassLights));
    Scope scope = scope_under(lights_.main());
    const auto has = [&](LightType type) {
      return std::ranges::count(lights, type, &Light::type) > 0;
    };
    scope.keywords = has(LightType::Spot)    ? Keywords{"SPOT"}
                     : has(LightType::Point) ? Keywords{"POINT"}
                                             : Keywords{};
    add_vertex_pass_bindings(lights, scene_.linear, view_,
                             builder_.draw(item, pass, scope).bindings);
  }

  const Scene& scene_;
  Diagnostics& diagnostics_;
  FrameBuilder builder_;
  const Staging staging_;
  const View view_;
  const LightSelector lights_;
  std::shared_ptr<const Bindings> globals_;
  // Over the globals, for every draw but those that make these textures.
  const std::shared_ptr<Bindings> camera_textures_ = std::make_shared<Bindings>();
  Scope unlit_;
  std::map<const Light*, Scope> lit_, shadowed_;
};

}  // namespace

struct FramePlanner::Impl {
  Compiled gamma, linear;
};

FramePlanner::FramePlanner() : impl_(std::make_unique<Impl>()) {}
FramePlanner::~FramePlanner() = default;

Frame FramePlanner::plan(const Scene& scene, Diagnostics& diagnostics) {
  return Planner(scene, scene.linear ? impl_->linear : impl_->gamma, diagnostics).run();
}

Frame plan_frame(const Scene& scene, Diagnostics& diagnostics) {
  return FramePlanner().plan(scene, diagnostics);
}

}  // namespace impasto
