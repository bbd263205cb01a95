#include "pipeline_yaml.h"

#include "fail.h"
#include "state_yaml.h"

namespace impasto {
namespace {

std::uint32_t read_layers(const YamlValue& value) {
  std::uint32_t mask = 0;
  for (const YamlValue& layer : value.is_number() ? std::vector{value} : value.items())
    mask |= 1U << layer.integer(0, 31);
  return mask;
}

RenderObjects read_render_objects(const YamlValue& value, const MaterialFinder& find_material) {
  constexpr int kEventsApart = pass_event::kAfterOpaques - pass_event::kBeforeOpaques;
  value.allow_keys(
      {"name", "event", "queue", "layers", "light_modes", "material", "pass", "state"});
  RenderObjects feature{.where = value.where()};
  if (const auto v = value["name"]) feature.name = v->text();
  if (const auto v = value["event"]) {
    feature.event = pass_event::kBeforeOpaques +
                    kEventsApart * v->choice<int>({"before_opaques", "after_opaques",
                                                   "before_skybox", "after_skybox",
                                                   "before_transparents", "after_transparents"});
  }
  if (const auto v = value["queue"])
    feature.transparent = v->choice<bool>({"opaque", "transparent"});
  if (const auto v = value["layers"]) feature.layer_mask = read_layers(*v);
  if (const auto v = value["light_modes"]) {
    for (const YamlValue& mode : v->items()) feature.light_modes.push_back(mode.text());
  }
  if (const auto v = value["material"]) feature.material = find_material(*v);
  if (const auto v = value["pass"]) feature.pass = v->integer(-1, 1000);
  if (const auto v = value["state"]) {
    v->allow_keys({"ZTest", "ZWrite", "Stencil"});
    StateOverrides states;
    read_states(*v, states);
    const StateOverride& state = states[std::nullopt];
    feature.depth_test = state.depth_test;
    feature.depth_write = state.depth_write;
    feature.stencil = state.stencil;
  }
  return feature;
}

void read_renderer(const YamlValue& map, const MaterialFinder& find_material,
                   UniversalRenderer& renderer) {
  if (const auto v = map["renderer"]) {
    const int kind = v->choice<int>({"forward", "forward_plus", "2d"});
    renderer.forward_plus = kind == 1;
    renderer.is_2d = kind == 2;
  }
  if (const auto v = map["depth_priming"]) renderer.depth_priming = v->boolean();
  if (const auto v = map["depth_texture_mode"])
    renderer.depth_texture_mode =
        v->choice<DepthTextureMode>({"after_opaques", "after_transparents", "prepass"});
  if (const auto v = map["opaque_layers"]) renderer.opaque_mask = read_layers(*v);
  if (const auto v = map["transparent_layers"]) renderer.transparent_mask = read_layers(*v);
  if (const auto v = map["render_objects"]) {
    renderer.render_objects.clear();
    for (const YamlValue& item : v->items())
      renderer.render_objects.push_back(read_render_objects(item, find_material));
  }
}

}  // namespace

void read_pipeline(const YamlValue& root, const MaterialFinder& find_material, Scene& scene) {
  const auto name = root["pipeline"], map = root["universal"];
  if (map) scene.pipeline = Pipeline::Universal;
  if (name)
    scene.pipeline =
        name->choice<bool>({"builtin", "universal"}) ? Pipeline::Universal : Pipeline::Builtin;
  if (!map) return;
  if (scene.pipeline != Pipeline::Universal)
    fail(map->where(), "'universal' is for a scene whose 'pipeline' is universal", "value");
  map->allow_keys({"renderer", "depth_priming", "depth_texture", "depth_texture_mode",
                   "opaque_texture", "opaque_downsampling", "render_scale", "additional_lights",
                   "lights_per_object", "opaque_layers", "transparent_layers", "render_objects",
                   "srp_batcher"});
  UniversalSettings& settings = scene.universal;
  if (const auto v = (*map)["srp_batcher"]) settings.srp_batcher = v->boolean();
  if (const auto v = (*map)["depth_texture"]) settings.depth_texture = v->boolean();
  if (const auto v = (*map)["opaque_texture"]) settings.opaque_texture = v->boolean();
  if (const auto v = (*map)["opaque_downsampling"])
    settings.opaque_downsampling = 1 << v->choice<int>({"1", "2", "4"});
  if (const auto v = (*map)["render_scale"]) settings.render_scale = v->number(0.1F, 2);
  if (const auto v = (*map)["additional_lights"])
    settings.additional_lights = v->choice<AdditionalLights>({"off", "per_pixel", "per_vertex"});
  if (const auto v = (*map)["lights_per_object"]) settings.lights_per_object = v->integer(0, 8);
  for (UniversalRenderer& renderer : settings.renderers)
    read_renderer(*map, find_material, renderer);
}

}  // namespace impasto
