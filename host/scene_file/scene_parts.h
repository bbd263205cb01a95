// Reads the self-contained parts of a scene file, such as its camera, lights and emitters.
#pragma once

#include "impasto/scene.h"
#include "yaml_value.h"

namespace impasto {

inline constexpr int kSceneVersion = 1;

/// Fails if the scene gives a `version` other than `kSceneVersion`.
void read_version(const YamlValue& root);
glm::ivec2 read_size(const YamlValue& value);
inline void resize(Scene& scene, glm::ivec2 size) {
  scene.width = size.x;
  scene.height = size.y;
}
Camera read_camera(const YamlValue& value);
Light read_light(const YamlValue& value, Diagnostics& diagnostics);
Emitter read_emitter(const YamlValue& value, Diagnostics& diagnostics);
BoundingBox read_bounds(const YamlValue& value);
int read_samples(const YamlValue& value);
/// From the keys `position`, `rotation` and `scale`.
glm::mat4 read_transform(const YamlValue& value);

}  // namespace impasto
