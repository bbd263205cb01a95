// The forward renderer's frame: the camera's depth textures, shadow maps, then opaque objects, the
// skybox and transparent objects.
#include "builtin_pipeline.h"

#include <algorithm>

#include "camera_textures.h"
#include "forward_pass.h"
#include "lighting/lights.h"
#include "lighting/skybox.h"

namespace impasto {

void BuiltinPipeline::plan(const PlanContext& context) const {
  const Scene& scene = context.scene;
  const Camera& camera = context.list.camera;

  // First decide what will be drawn. Only those programs can tell which of the camera's textures
  // must be drawn before them.
  const LightSelector selector(scene, context.list.in_view);
  const std::vector<ShadowMap> shadow_maps = list_shadow_maps(context, selector);
  const std::vector<ForwardDraw> draws = list_forward_draws(context, selector, shadow_maps);
  Technique* sky =
      context.camera.skybox ? &context.techniques.of_material(*context.camera.skybox) : nullptr;

  CameraTextureNeeds needs;
  for (const ShadowMap& map : shadow_maps) add_needs(map, needs);
  for (const ForwardDraw& draw : draws) add_needs(draw, needs);
  for (const PassRef& pass : sky != nullptr ? sky->passes() : std::vector<PassRef>{}) {
    if (draws_color(pass.role)) needs.add(*sky->ready(pass, {}).program);
  }
  if (needs.depth || needs.normals || std::ranges::any_of(scene.lights, &Light::shadows))
    context.accountant.require_casters();

  // Then append it, in order.
  const auto globals =
      std::make_shared<Bindings>(frame_bindings(scene, camera, context.camera.size));
  add_ambient_bindings(scene, *globals);
  const View view = view_of(camera, context.list.aspect);
  DrawSettings unlit = settings_for(context.target, camera, view,
                                    append_camera_textures(context, needs, view, globals));
  unlit.camera_color = true;
  unlit.viewport = context.camera.viewport;

  LightSettings lights(unlit, scene.linear);
  for (const ShadowMap& map : shadow_maps)
    lights.set_shadowed(*map.light, append_shadows(context, map, lights.under(map.light)));

  append_clear(context);
  for (const ForwardDraw& draw : draws) {
    if (draw.item->opaque()) append_forward_draw(context, draw, lights);
  }
  if (sky != nullptr) append_skybox(context, *sky, lights.under(selector.main()));
  for (const ForwardDraw& draw : draws) {
    if (!draw.item->opaque()) append_forward_draw(context, draw, lights);
  }
}

const RenderPipeline& builtin_pipeline() {
  static const BuiltinPipeline kPipeline;
  return kPipeline;
}

}  // namespace impasto
