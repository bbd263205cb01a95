// Unity's Legacy Shaders form a grid: a family such as Reflective or Transparent, times a kind of
// lighting such as Bumped Specular. The commonest have files in data/shaders. This writes the
// others as surface shaders.
#pragma once

#include <map>
#include <string>

namespace impasto {

/// The ShaderLab text of each, by its name.
const std::map<std::string, std::string>& legacy_shaders();

}  // namespace impasto
