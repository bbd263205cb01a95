// A material's `state`: ShaderLab's commands as keys, with their arguments as values.
#pragma once

#include "impasto/scene.h"
#include "yaml_value.h"

namespace impasto {

/// Lays one map, or a list of them, over `states`.
void read_states(const YamlValue& value, StateOverrides& states);

YAML::Node states_node(const StateOverrides& states);

}  // namespace impasto
