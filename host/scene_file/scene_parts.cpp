#include "scene_parts.h"

#include <fmt/core.h>

#include <glm/gtc/matrix_transform.hpp>

#include "fail.h"
#include "geometry.h"
#include "impasto/limits.h"

namespace impasto {
namespace {

// Sets `forward` and `up` from `rotation` or `look_at`; leaves both alone if there is neither key.
void read_direction(const YamlValue& value, const glm::vec3& position, glm::vec3& forward,
                    glm::vec3& up) {
  const auto target = value["look_at"];
  if (const auto rotation = value["rotation"]) {
    if (target) fail(target->where(), "give 'look_at' or 'rotation', not both", "value");
    const glm::mat4 turned = euler_rotation(rotation->vec3());
    forward = turned[2];
    up = turned[1];
  } else if (target) {
    if (target->vec3() == position) target->fail_expecting("somewhere other than 'position'");
    forward = unit_or(target->vec3() - position, forward);
    // Looking straight up or down, Y cannot serve as the up vector.
    if (forward.x == 0 && forward.z == 0) up = {0, 0, -forward.y};
  }
}

// Reads a particle value that may change over its life: one value, or a list of evenly spaced ones.
template <typename Read>
auto read_stops(const YamlValue& value, bool is_single, Read read) {
  std::vector<decltype(read(value))> stops;
  for (const YamlValue& item : is_single ? std::vector{value} : value.items())
    stops.push_back(read(item));
  if (stops.empty()) value.fail_expecting("a value, or a list of values over a particle's life");
  return stops;
}

// Reads a direction and normalises it. A unit vector is left untouched, so that an exported camera
// reads back bit for bit.
glm::vec3 read_axis(const YamlValue& value) {
  const glm::vec3 axis = value.vec3();
  if (axis == glm::vec3(0)) value.fail_expecting("a direction, and not zero");
  return std::abs(glm::length(axis) - 1) < 1e-4F ? axis : unit_or(axis, axis);
}

void note_unused(const YamlValue& map, const char* key, const char* owner,
                 Diagnostics& diagnostics) {
  if (const auto v = map[key])
    note(diagnostics, v->where(), fmt::format("{} has no '{}'", owner, key));
}

}  // namespace

Camera read_camera(const YamlValue& value) {
  value.allow_keys({"position", "look_at", "rotation", "forward", "up", "fov", "orthographic_size",
                    "near", "far", "opaque_sort", "transparent_sort"});
  Camera camera;
  // Any key but the two sort modes turns the automatic camera off.
  for (const YamlValue& entry : value.entries())
    camera.automatic &= lower(entry.name()).ends_with("_sort");
  if (const auto v = value["position"]) camera.position = v->vec3();
  read_direction(value, camera.position, camera.forward, camera.up);
  if (const auto v = value["forward"]) {
    if (value["look_at"] || value["rotation"])
      fail(v->where(), "give only one of 'forward', 'look_at' and 'rotation'", "value");
    camera.forward = read_axis(*v);
    if (camera.forward.x == 0 && camera.forward.z == 0) camera.up = {0, 0, -camera.forward.y};
  }
  if (const auto v = value["up"]) camera.up = read_axis(*v);
  if (const auto v = value["fov"]) camera.fov = v->number(0.001F, 179.9F);
  if (const auto v = value["orthographic_size"]) camera.orthographic_size = v->positive();
  if (const auto v = value["near"])
    camera.near_plane = camera.orthographic_size ? v->number() : v->positive();
  if (const auto v = value["far"]) camera.far_plane = v->number();
  if (camera.near_plane >= camera.far_plane) {
    fail(value["near"].value_or(value["far"].value_or(value)).where(),
         fmt::format("'near' ({}) must be less than 'far' ({})", camera.near_plane,
                     camera.far_plane),
         "value");
  }
  if (const auto v = value["opaque_sort"])
    camera.opaque_sort = v->choice<OpaqueSort>({"front_to_back", "none"});
  if (const auto v = value["transparent_sort"]) {
    camera.transparent_sort =
        v->choice<TransparentSort>({"default", "perspective", "orthographic"});
  }
  return camera;
}

void read_version(const YamlValue& root) {
  const auto v = root["version"];
  if (!v || v->number() == kSceneVersion) return;
  fail(v->where(),
       fmt::format("this scene is of version {}, and this Impasto reads version {}", v->text(),
                   kSceneVersion),
       "version");
}

glm::ivec2 read_size(const YamlValue& value) {
  value.vec2();  // Checks that it is a list of two numbers.
  return {value.items()[0].integer(1, limits::kMaxSide),
          value.items()[1].integer(1, limits::kMaxSide)};
}

Light read_light(const YamlValue& value, Diagnostics& diagnostics) {
  value.allow_keys({"type", "position", "rotation", "look_at", "color", "intensity", "range",
                    "spot_angle", "shadows", "shadow_map_size", "render_mode"});
  Light light;
  if (const auto v = value["type"])
    light.type = v->choice<LightType>({"directional", "point", "spot"});
  if (const auto v = value["position"]) light.position = v->vec3();
  if (light.type == LightType::Spot) light.direction = {0, 0, 1};
  glm::vec3 up(0, 1, 0);
  read_direction(value, light.position, light.direction, up);
  if (const auto v = value["color"]) light.color = v->color();
  if (const auto v = value["intensity"]) light.intensity = v->number();
  if (const auto v = value["range"]) light.range = v->positive();
  if (const auto v = value["spot_angle"]) light.spot_angle = v->number(1, 179);
  if (const auto v = value["shadows"]) light.shadows = v->boolean();
  if (const auto v = value["shadow_map_size"])
    light.shadow_map_size = v->integer(1, limits::kMaxSide);
  if (const auto v = value["render_mode"])
    light.render_mode = v->choice<LightRenderMode>({"auto", "important", "not_important"});
  if (light.type == LightType::Directional)
    note_unused(value, "range", "a directional light", diagnostics);
  if (light.type != LightType::Spot)
    note_unused(value, "spot_angle", "this type of light", diagnostics);
  return light;
}

Emitter read_emitter(const YamlValue& value, Diagnostics& diagnostics) {
  value.allow_keys({"count", "seed", "shape", "radius", "angle", "box", "speed", "lifetime",
                    "acceleration", "spin", "size", "color", "sort"});
  Emitter emitter;
  if (const auto v = value["count"]) emitter.count = v->integer(0, limits::kMaxParticles);
  if (const auto v = value["seed"]) emitter.seed = v->integer(0, std::numeric_limits<int>::max());
  if (const auto v = value["shape"])
    emitter.shape = v->choice<EmitterShape>({"point", "sphere", "cone", "box"});
  if (const auto v = value["radius"]) emitter.radius = v->number();
  if (const auto v = value["angle"]) emitter.angle = v->number(0, 180);
  if (const auto v = value["box"]) emitter.box = v->vec3();
  if (const auto v = value["speed"]) emitter.speed = v->number();
  if (const auto v = value["lifetime"]) emitter.lifetime = v->positive();
  if (const auto v = value["acceleration"]) emitter.acceleration = v->vec3();
  if (const auto v = value["spin"]) emitter.spin = v->boolean();
  if (const auto v = value["size"])
    emitter.size = read_stops(*v, !v->is_list(), [](const YamlValue& s) { return s.number(); });
  if (const auto v = value["color"]) {
    const bool is_single = !v->is_list() || v->items().empty() || !v->items()[0].is_list();
    emitter.color = read_stops(*v, is_single, [](const YamlValue& c) { return c.color(); });
  }
  if (const auto v = value["sort"]) {
    emitter.sort =
        v->choice<ParticleSort>({"none", "distance", "oldest_in_front", "youngest_in_front",
                                 "depth", "distance_reverse", "depth_reverse"});
  }
  for (const auto& [key, used] :
       {std::pair{"angle", emitter.shape == EmitterShape::Cone},
        {"box", emitter.shape == EmitterShape::Box},
        {"radius", emitter.shape == EmitterShape::Cone || emitter.shape == EmitterShape::Sphere}}) {
    if (!used) note_unused(value, key, "this shape of emitter", diagnostics);
  }
  return emitter;
}

BoundingBox read_bounds(const YamlValue& value) {
  value.allow_keys({"center", "size"});
  const BoundingBox box{value.at("center").vec3(), value.at("size").vec3()};
  if (glm::any(glm::lessThan(box.size, glm::vec3(0))))
    value.at("size").fail_expecting("0 or more along each axis");
  return box;
}

int read_samples(const YamlValue& value) { return 1 << value.choice<int>({"1", "2", "4", "8"}); }

glm::mat4 read_transform(const YamlValue& value) {
  glm::mat4 transform(1);
  if (const auto v = value["position"]) transform = glm::translate(transform, v->vec3());
  if (const auto v = value["rotation"]) transform *= euler_rotation(v->vec3());
  if (const auto v = value["scale"])
    transform = glm::scale(transform, v->is_list() ? v->vec3() : glm::vec3(v->number()));
  return transform;
}

}  // namespace impasto
