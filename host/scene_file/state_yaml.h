// Reads and writes a material's `state` in a scene file: a map with ShaderLab's commands as keys,
// and their arguments as values.
#pragma once

#include "impasto/scene.h"
#include "yaml_value.h"

namespace impasto {

/// Reads one map, or a list of maps, into `states`. States that are not mentioned keep their
/// values.
void read_states(const YamlValue& value, StateOverrides& states);

/// The YAML that `read_states` would read back as `states`.
YAML::Node states_node(const StateOverrides& states);

}  // namespace impasto
