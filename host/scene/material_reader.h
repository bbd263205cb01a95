// Materials and property values, as a scene file writes them.
#pragma once

#include "assets.h"
#include "yaml_value.h"

namespace impasto {

/// A map, or the path of a Unity material.
Material read_material(const YamlValue& value, const std::filesystem::path& folder, Assets& assets);

/// Whether the material's shader declares the property, or its code names it as a uniform.
bool has_property(const Material& material, const std::string& name);

/// `value.name()` is the property's.
void set_property(Material& material, const YamlValue& value, const std::filesystem::path& folder,
                  Assets& assets);

}  // namespace impasto
