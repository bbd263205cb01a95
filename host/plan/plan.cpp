// The forward renderer's frame: shadow map, depth textures, opaque, skybox, transparent.
#include "impasto/plan.h"

#include <algorithm>
#include <deque>
#include <glm/gtc/matrix_transform.hpp>

#include "assembly.h"
#include "draw_rules.h"
#include "fail.h"
#include "lights.h"
#include "material_values.h"
#include "overrides.h"
#include "stage.h"

namespace impasto {
namespace {

constexpr Sampler kPointClamp{Wrap::Clamp, Wrap::Clamp, Filter::Point, false};

// Where draws go, and the variables that they share.
struct Scope {
  std::uint32_t target = 0;
  View view;
  std::shared_ptr<const Bindings> bindings;
  Keywords keywords;
};

// What lasts from one frame to the next.
struct Compiled {
  VariantCache variants;
  std::set<std::shared_ptr<const Shader>> shaders;  // The variants are known by their addresses.
  std::shared_ptr<const Shader> depth_normals;
};

class Planner {
 public:
  Planner(const Scene& scene, Compiled& compiled, Diagnostics& diagnostics)
      : scene_(scene), compiled_(compiled), diagnostics_(diagnostics) {
    frame_.targets[0] = {"camera", scene.width, scene.height,
                         scene.hdr      ? ColorFormat::Rgba16F
                         : scene.linear ? ColorFormat::Srgb8
                                        : ColorFormat::Rgba8};
    validate(frame_);
    staging_ = stage_scene(
        scene, [&](std::size_t material) -> Technique& { return technique_of(material); });
    globals_ = std::make_shared<Bindings>(frame_bindings(scene, staging_.camera));
    view_ = view_of(staging_.camera, aspect());
  }

  Frame run() {
    plan_lights();
    // Only the camera's draws can tell which textures must be drawn before them.
    const std::size_t first = frame_.steps.size();
    plan_camera();
    const auto uses = [&](const char* name) {
      return std::ranges::any_of(frame_.draws(), [&](const Draw* draw) {
        return draw->target == 0 && draw->program->uses(name);
      });
    };
    const std::size_t end = frame_.steps.size();
    if (uses("_CameraDepthTexture")) plan_depth_texture();
    if (uses("_CameraDepthNormalsTexture")) plan_depth_normals();
    const auto step = [&](std::size_t i) {
      return frame_.steps.begin() + static_cast<std::ptrdiff_t>(i);
    };
    std::rotate(step(first), step(end), frame_.steps.end());
    std::erase_if(frame_.steps, [&](const Step& any) { return cannot_be_drawn(any); });
    return std::move(frame_);
  }

 private:
  // One mesh of the wrong kind should not cost the whole picture.
  bool cannot_be_drawn(const Step& step) {
    const auto* made = std::get_if<Draw>(&step);
    const std::optional<Diagnostic> problem =
        made != nullptr ? topology_problem(*made) : std::nullopt;
    if (problem) {
      warn(diagnostics_, problem->where,
           "'" + made->label.object + "' is not drawn: " + problem->message, problem->rule,
           problem->hint);
    }
    return problem.has_value();
  }

  float aspect() const {
    return static_cast<float>(scene_.width) / static_cast<float>(scene_.height);
  }

  Technique& add_technique(const Material& material) {
    compiled_.shaders.insert(material.shader);
    return techniques_.emplace_back(material, scene_.linear, compiled_.variants, diagnostics_);
  }

  Technique& technique_of(std::size_t material) {
    Technique*& known = by_material_[material];
    if (known != nullptr) return *known;
    known = &add_technique(scene_.materials.at(material));
    material_indices_[known] = material;
    check_overrides(*known, diagnostics_);
    return *known;
  }

  Scope scope_of(std::uint32_t target, const View& view, Keywords keywords = {}) const {
    return {target, view, std::make_shared<Bindings>(view_bindings(view, globals_)),
            std::move(keywords)};
  }

  Draw& draw(const Item& item, const PassRef& pass, const Scope& scope) {
    Technique& technique = *item.technique;
    const ReadyPass& ready = technique.ready(pass, scope.keywords);
    std::shared_ptr<Bindings>& material = material_bindings_[{&technique, scope.bindings}];
    if (!material) {
      material = std::make_shared<Bindings>(material_bindings(technique.material(), scene_.linear));
      material->parent = scope.bindings;
    }
    Draw made{scope.target,
              item.mesh,
              ready.program,
              object_bindings(item.transform, scope.view, *ready.program),
              ready.state,
              {item.object->name, technique.material().name, pass.shader->name, pass.index,
               technique.queue(), item.instance,
               glm::dot(item.bounds.centre() - staging_.camera.position, staging_.camera.forward),
               false, ready.source, item.object->where}};
    made.bindings.parent = material;
    made.label.material_index = material_indices_.at(&technique);
    if (scope.target == 0) apply_overrides(technique.material().states, pass, made);
    if (!pass.pass->program)
      made.bindings.set("impasto_FixedColor", in_color_space(ready.fixed_color, scene_.linear));
    if (glm::determinant(item.transform) < 0) made.state.front_face = Winding::CounterClockwise;
    for (const auto& [name, snapshot] : grabs_) {
      if (scope.target != 0 || !ready.program->uses(name)) continue;
      bind_texture(made.bindings, name, {nullptr, {Wrap::Clamp, Wrap::Clamp}, false, snapshot},
                   scene_.width, scene_.height);
    }
    return std::get<Draw>(frame_.steps.emplace_back(std::move(made)));
  }

  std::uint32_t add_target(Target target, const glm::vec4& clear_color = {}) {
    frame_.targets.push_back(std::move(target));
    const auto index = static_cast<std::uint32_t>(frame_.targets.size() - 1);
    frame_.steps.emplace_back(Clear{index, clear_color});
    return index;
  }

  // Makes the target a texture that every shader can read.
  void publish(std::uint32_t target, Aspect aspect, const std::string& name) {
    frame_.steps.emplace_back(Copy{target, aspect, snapshots_});
    bind_texture(*globals_, name, {nullptr, kPointClamp, false, snapshots_++},
                 frame_.targets[target].width, frame_.targets[target].height);
  }

  void plan_lights() {
    const Light* sun = main_light(scene_);
    unlit_ = scope_of(0, view_);
    Bindings base = light_bindings(sun != nullptr ? *sun : Light{.intensity = 0}, scene_.linear,
                                   unlit_.bindings);
    add_base_bindings(scene_, view_, base);
    base_ = {
        0, view_, std::make_shared<Bindings>(std::move(base)), {"DIRECTIONAL", "LIGHTPROBE_SH"}};
    shadowed_ = base_;
    if (sun != nullptr && sun->shadows) plan_shadow_map(*sun);
    for (const Light& light : scene_.lights) {
      if (&light == sun) continue;
      if (light.shadows)
        warn(diagnostics_, {}, "only the brightest directional light casts shadows", "unsupported");
      additive_.emplace_back(
          &light,
          Scope{0,
                view_,
                std::make_shared<Bindings>(light_bindings(light, scene_.linear, unlit_.bindings)),
                {light_keyword(light)}});
    }
  }

  void plan_shadow_map(const Light& sun) {
    const auto casts = [](const Item& item) {
      return item.technique->caster() && item.technique->tag("forcenoshadowcasting") != "true";
    };
    Bounds casters;
    for (const Item& item : staging_.items) {
      if (casts(item)) casters.add(item.bounds);
    }
    const View view = view_along(sun.direction, casters);
    Scope scope = scope_of(add_target({"shadow_map", sun.shadow_map_size, sun.shadow_map_size}),
                           view, {"SHADOWS_DEPTH"});
    scope.bindings = std::make_shared<Bindings>(light_bindings(sun, scene_.linear, scope.bindings));
    for (const Item& item : staging_.items) {
      if (!casts(item)) continue;
      // The bias is in the state, so that casters without Unity's macros get it too.
      RenderState& state = draw_caster(item, scope);
      state.offset_factor += 2.5F;
      state.offset_units += 4096;
      state.depth_clip = false;
    }
    publish(scope.target, Aspect::Depth, "_ShadowMapTexture");
    const glm::mat4 to_texture =
        glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5F)), glm::vec3(0.5F));
    globals_->set("unity_WorldToShadow", to_texture * view.projection * view.world_to_view);
    shadowed_.keywords.insert("SHADOWS_SCREEN");
  }

  RenderState& draw_caster(const Item& item, const Scope& scope) {
    RenderState& state = draw(item, item.technique->caster().value(), scope).state;
    state.color_mask = 0;  // Unity's target has depth alone.
    return state;
  }

  void plan_depth_texture() {
    const Scope scope = scope_of(add_target({"depth_texture", scene_.width, scene_.height}), view_,
                                 {"SHADOWS_DEPTH"});
    for (const Item& item : staging_.items) {
      if (item.opaque() && item.technique->caster()) draw_caster(item, scope);
    }
    publish(scope.target, Aspect::Depth, "_CameraDepthTexture");
  }

  // Unity draws this with a replacement shader, which the RenderType tag picks.
  void plan_depth_normals() {
    const Scope scope = scope_of(
        add_target({"depth_normals", scene_.width, scene_.height}, {0.5F, 0.5F, 1, 1}), view_);
    std::shared_ptr<const Shader>& shader = compiled_.depth_normals;
    if (!shader) shader = load_shader("Hidden/Internal-DepthNormalsTexture", diagnostics_);
    std::map<const Technique*, Technique*> replacements;
    for (Item item : staging_.items) {
      const std::string type = item.technique->tag("rendertype");
      if (!item.opaque() || (type != "opaque" && type != "transparentcutout")) continue;
      Technique*& replacement = replacements[item.technique];
      if (replacement == nullptr) {
        Material material = item.technique->material();
        material.shader = shader;
        material.queue = item.technique->queue();
        if (type == "transparentcutout") material.keywords.insert("_ALPHATEST_ON");
        replacement = &add_technique(material);
        material_indices_[replacement] = material_indices_.at(item.technique);
      }
      item.technique = replacement;
      draw(item, replacement->passes()[0], scope);
    }
    publish(scope.target, Aspect::Color, "_CameraDepthNormalsTexture");
  }

  void plan_camera() {
    frame_.steps.emplace_back(Clear{0, in_color_space(scene_.clear_color, scene_.linear),
                                    scene_.clear_depth, scene_.clear_stencil});
    const auto transparent = std::ranges::find_if_not(staging_.items, &Item::opaque);
    std::for_each(staging_.items.begin(), transparent, [&](const Item& item) { plan_item(item); });
    if (scene_.skybox) plan_skybox(technique_of(*scene_.skybox));
    std::for_each(transparent, staging_.items.end(), [&](const Item& item) { plan_item(item); });
  }

  void plan_item(const Item& item) {
    for (const PassRef& pass : item.technique->passes()) {
      if (pass.role == PassRole::Unlit) draw(item, pass, unlit_);
      if (pass.role == PassRole::Base) draw(item, pass, item.opaque() ? shadowed_ : base_);
      if (pass.role == PassRole::Grab) grab(pass.pass->argument);
      if (pass.role != PassRole::Additive) continue;
      for (const auto& [light, scope] : additive_) {
        if (reaches(*light, item.bounds))
          draw(item, pass, scope).label.light = light - scene_.lights.data();
      }
    }
  }

  // A named grab happens once a frame; an unnamed one each time.
  void grab(const std::string& name) {
    const auto [entry, is_new] =
        grabs_.try_emplace(name.empty() ? "_GrabTexture" : name, snapshots_);
    if (is_new) ++snapshots_;
    if (is_new || name.empty()) frame_.steps.emplace_back(Copy{0, Aspect::Color, entry->second});
  }

  // A cube around the camera, whose depth is pushed past the far plane and clamped to it.
  void plan_skybox(Technique& technique) {
    View view{view_.world_to_view,
              glm::perspective(glm::radians(staging_.camera.fov), aspect(), 1.0F, 2.0F)};
    view.projection[2].z = 1.01F * view.projection[2].w;
    view.projection[3].z = 0;
    const Scope scope{0, view, std::make_shared<Bindings>(view_bindings(view, base_.bindings))};
    const Object object{"skybox"};
    const float size =
        std::max(1.0F, glm::length(staging_.camera.position));  // Keeps its corners precise.
    const Item item{
        &object, &technique, primitive_mesh("cube"),
        glm::scale(glm::translate(glm::mat4(1), staging_.camera.position), glm::vec3(size * 100))};
    for (const PassRef& pass : technique.passes()) {
      if (pass.role != PassRole::Unlit && pass.role != PassRole::Base) continue;
      Draw& sky = draw(item, pass, scope);
      sky.state.depth_clip = false;
      sky.state.cull = Cull::Front;
      sky.label.skybox = true;
      sky.label.distance = staging_.camera.far_plane;
    }
  }

  const Scene& scene_;
  Compiled& compiled_;
  Diagnostics& diagnostics_;
  Frame frame_;
  std::deque<Technique> techniques_;
  std::map<std::size_t, Technique*> by_material_;
  std::map<const Technique*, std::size_t> material_indices_;
  Staging staging_;
  View view_;
  std::shared_ptr<Bindings> globals_;
  Scope unlit_, base_, shadowed_;
  std::vector<std::pair<const Light*, Scope>> additive_;
  std::map<std::pair<const Technique*, std::shared_ptr<const Bindings>>, std::shared_ptr<Bindings>>
      material_bindings_;
  std::map<std::string, std::uint32_t> grabs_;
  std::uint32_t snapshots_ = 0;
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
