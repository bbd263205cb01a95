// Reads materials and property values, as a scene file writes them.
#pragma once

#include "assets.h"
#include "impasto/edit.h"
#include "yaml_value.h"

namespace impasto {

/// Reads an entry of `materials`, which is a map or the path of a .mat file.
Material read_material(const YamlValue& value, const std::filesystem::path& folder, Assets& assets);

/// Sets the property called `value.name()`. Texture paths are relative to `folder`.
void set_property(Material& material, const YamlValue& value, const std::filesystem::path& folder,
                  Assets& assets);

/// Reads the `globals` map, whose values are written as a material's properties are.
Globals read_globals(const YamlValue& map, const std::filesystem::path& folder, Assets& assets);

/// Sets a property on every material that has it, except a preview's backdrop. Returns false if no
/// material has it.
bool set_everywhere(Scene& scene, const YamlValue& value, const std::filesystem::path& folder,
                    Assets& assets);

/// A hint that gives the nearest name among the materials' properties.
std::string suggest_property(const std::string& name, std::span<const Material> materials);

void read_queue(const YamlValue& value, Material& material);

/// A shader's file, or a built-in's name.
std::shared_ptr<const Shader> read_shader(const YamlValue& value,
                                          const std::filesystem::path& folder, Assets& assets);

}  // namespace impasto
