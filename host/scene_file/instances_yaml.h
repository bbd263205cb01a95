// Reads an object's `instances`.
#pragma once

#include "assets.h"
#include "yaml_value.h"

namespace impasto {

/// A count, or a list of places within the object at `parent`. A property must belong to one of
/// `materials`, which are the object's.
Instances read_instances(const YamlValue& value, const glm::mat4& parent,
                         std::span<const Material* const> materials,
                         const std::filesystem::path& folder, Assets& assets);

}  // namespace impasto
