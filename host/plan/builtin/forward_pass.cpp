#include "forward_pass.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "lighting/lights.h"

namespace impasto {
namespace {

const Light& or_black(const Light* light) {
  static const Light kBlack{.intensity = 0};
  return light != nullptr ? *light : kBlack;
}

ForwardDraw pixel_lit_draw(const RenderItem& item, const PassRef& pass, const Light* light,
                           std::span<const ShadowMap> shadow_maps) {
  if (light != nullptr && !shines_on(*light, item)) light = nullptr;
  const bool shadowed =
      receives_shadows(item) && std::ranges::count(shadow_maps, light, &ShadowMap::light) > 0;
  ForwardDraw draw{&item, &pass, light, shadowed, {light_keyword(or_black(light))}};
  if (shadowed) draw.keywords.insert(shadow_keyword(*light));
  return draw;
}

// Gives a Base pass its vertex lights and spherical harmonics, with the keywords for them.
void add_other_lights(const Scene& scene, const ObjectLights& lights, ForwardDraw& base) {
  if (tag_value(base.pass->pass->tags, "passflags") != "onlydirectional")
    base.other_lights = lights;
  base.keywords.insert("LIGHTPROBE_SH");
  if (!base.other_lights.vertex.empty()) base.keywords.insert("VERTEXLIGHT_ON");
  if (base.other_lights.harmonic.empty() && !scene.ambient_gradient)
    base.keywords.insert(kFlatAmbient);
}

ForwardDraw vertex_lit_draw(const RenderItem& item, const PassRef& pass,
                            const LightSelector& selector) {
  ForwardDraw draw{&item, &pass, selector.main()};
  Lights& lights = draw.other_lights.vertex = selector.ranked(item);
  lights.resize(std::min(lights.size(), kVertexPassLights));
  const auto has = [&](LightType type) {
    return std::ranges::count(lights, type, &Light::type) > 0;
  };
  if (has(LightType::Spot) || has(LightType::Point))
    draw.keywords = {has(LightType::Spot) ? "SPOT" : "POINT"};
  return draw;
}

void warn_of_receiver_without_caster(const ForwardDraw& listed, const Draw& draw,
                                     Diagnostics& diagnostics) {
  if (listed.item->technique->caster() || !draw.state.depth_write ||
      !draw.program->uses("_ShadowMapTexture"))
    return;
  warn(diagnostics, listed.pass->pass->where,
       fmt::format("'{}' has no ShadowCaster pass, so it is not in the depth texture, and shows "
                   "the shadows of whatever is behind it",
                   draw.label.material),
       "receiver-without-caster", R"(add one, or Fallback "VertexLit")");
}

}  // namespace

std::vector<ForwardDraw> list_forward_draws(const PlanContext& context,
                                            const LightSelector& selector,
                                            std::span<const ShadowMap> shadow_maps) {
  std::vector<ForwardDraw> draws;
  for (const RenderItem& item : context.list.items) {
    if (!item.visible) continue;
    const ObjectLights lights = selector.forward(item, item.technique->has(PassRole::Additive));
    for (const PassRef& pass : item.technique->passes()) {
      switch (pass.role) {
        case PassRole::Unlit:
        case PassRole::Grab: draws.push_back({&item, &pass}); break;
        case PassRole::Base:
          add_other_lights(
              context.scene, lights,
              draws.emplace_back(pixel_lit_draw(item, pass, selector.main(), shadow_maps)));
          break;
        case PassRole::Vertex: draws.push_back(vertex_lit_draw(item, pass, selector)); break;
        case PassRole::Additive:
          for (const Light* light : lights.pixel)
            draws.push_back(pixel_lit_draw(item, pass, light, shadow_maps));
          break;
        default: break;
      }
    }
  }
  return draws;
}

void add_needs(const ForwardDraw& draw, CameraTextureNeeds& needs) {
  if (draw.pass->role != PassRole::Grab)
    needs.add(*draw.item->technique->ready(*draw.pass, draw.keywords).program);
}

const DrawSettings& LightSettings::under(const Light* light) {
  const auto [entry, is_new] = lit_.try_emplace(light, unlit_);
  if (is_new)
    entry->second.bindings =
        std::make_shared<Bindings>(light_bindings(or_black(light), linear_, unlit_.bindings));
  return entry->second;
}

void LightSettings::set_shadowed(const Light& light, std::shared_ptr<const Bindings> bindings) {
  DrawSettings& settings = shadowed_[&light] = unlit_;
  settings.bindings = std::move(bindings);
}

void append_forward_draw(const PlanContext& context, const ForwardDraw& listed,
                         LightSettings& lights) {
  const Scene& scene = context.scene;
  const PassRole role = listed.pass->role;
  if (role == PassRole::Grab) {
    if (context.camera.viewport)
      context.accountant.add_approximation(
          *listed.item, "its GrabPass copies the whole target, and not only the camera's viewport");
    return context.builder.grab(context.target, listed.pass->pass->argument);
  }

  const DrawSettings& settings = role == PassRole::Unlit ? lights.unlit()
                                 : listed.shadowed       ? lights.shadowed(*listed.light)
                                                         : lights.under(listed.light);
  Draw draw = context.builder.make_draw(*listed.item, *listed.pass, listed.keywords, settings);
  if (role == PassRole::Base) {
    add_forward_bindings(scene, listed.other_lights, listed.item->bounds.centre(), draw.bindings);
    warn_of_receiver_without_caster(listed, draw, context.diagnostics);
  } else if (role == PassRole::Vertex) {
    add_vertex_pass_bindings(listed.other_lights.vertex, scene.linear, settings.view,
                             draw.bindings);
  } else if (role == PassRole::Additive) {
    draw.label.light = listed.light - scene.lights.data();
  }
  context.builder.append(std::move(draw));
}

}  // namespace impasto
