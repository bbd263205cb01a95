#include "instances_yaml.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "impasto/limits.h"
#include "material_reader.h"
#include "scene_parts.h"
#include "shader.h"

namespace impasto {

Instances read_instances(const YamlValue& value, const glm::mat4& parent,
                         std::span<const Material* const> materials,
                         const std::filesystem::path& folder, Assets& assets) {
  Instances instances;
  if (!value.is_list()) {
    instances.count = value.integer(0, limits::kMaxInstances);
    return instances;
  }
  std::map<std::string, std::shared_ptr<const Shader>> shaders;  // That has each property.
  const auto shader_with = [&](const YamlValue& property) {
    std::shared_ptr<const Shader>& known = shaders[property.name()];
    for (const Material* material : materials) {
      if (!known && has_property(*material, property.name())) known = material->shader;
    }
    if (known) return known;
    fail(property.where(),
         fmt::format("no material of this object has a property '{}'", property.name()),
         "unknown-property",
         materials.empty() ? "" : suggest_property(property.name(), {materials[0], 1}));
  };
  for (const YamlValue& item : value.items()) {
    item.allow_keys({"position", "rotation", "scale", "properties"});
    Material own;
    for (const YamlValue& property :
         item["properties"] ? item.at("properties").entries() : std::vector<YamlValue>{}) {
      own.shader = shader_with(property);
      set_property(own, property, folder, assets);
      if (!own.textures.empty())
        fail(property.where(), "instances share their textures", "value",
             "use a texture array, and give each instance its layer");
    }
    instances.list.push_back(
        {parent * read_transform(item), std::move(own.values), std::move(own.lists)});
  }
  return instances;
}

}  // namespace impasto
