// The parts of a scene file that refer to nothing else in it.
#pragma once

#include "impasto/scene.h"
#include "yaml_value.h"

namespace impasto {

Camera read_camera(const YamlValue& value);
Light read_light(const YamlValue& value);
Emitter read_emitter(const YamlValue& value);
/// From the keys `position`, `rotation` and `scale`.
glm::mat4 read_transform(const YamlValue& value);

}  // namespace impasto
