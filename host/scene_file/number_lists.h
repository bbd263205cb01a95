// Reads the values of arrays, matrices and buffers.
#pragma once

#include "impasto/scene.h"
#include "yaml_value.h"

namespace impasto {

/// Whether it is a number, a list that starts with one at any depth, or names a .npy file.
bool holds_numbers(const YamlValue& value);

/// Reads such a value into `lists`, under its name. One to four numbers may be meant for a plain
/// uniform, so they go into `values` as well.
void read_numbers(const YamlValue& value, const std::filesystem::path& folder,
                  std::map<std::string, glm::vec4>& values, NumberLists& lists);

}  // namespace impasto
