// Materials and property values, as a scene file writes them.
#pragma once

#include "assets.h"
#include "impasto/edit.h"
#include "yaml_value.h"

namespace impasto {

/// A map, or the path of a Unity material.
Material read_material(const YamlValue& value, const std::filesystem::path& folder, Assets& assets);

/// `value.name()` is the property's.
void set_property(Material& material, const YamlValue& value, const std::filesystem::path& folder,
                  Assets& assets);

/// A map, written as a material's properties are.
Globals read_globals(const YamlValue& map, const std::filesystem::path& folder, Assets& assets);

/// Sets a property on every material that has it, but for a preview's backdrop. False if none has.
bool set_everywhere(Scene& scene, const YamlValue& value, const std::filesystem::path& folder,
                    Assets& assets);

/// A hint that gives the nearest name among the materials' properties.
std::string suggest_property(const std::string& name, std::span<const Material> materials);

void read_queue(const YamlValue& value, Material& material);

}  // namespace impasto
