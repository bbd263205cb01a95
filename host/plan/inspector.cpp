// A material's properties as an editor shows them.
#include <algorithm>

#include "impasto/edit.h"
#include "material_values.h"
#include "render_state.h"

namespace impasto {
namespace {

// The values of one of Unity's enums; none if Impasto does not know it.
std::vector<PropertyChoice> values_of(const std::string& enum_name) {
  for (const Names names : std::initializer_list<Names>{kFactorNames, kBlendOpNames, kCompareNames,
                                                        kStencilOpNames, kCullNames}) {
    std::vector<PropertyChoice> choices;
    for (const std::string_view name : names) {
      if (const auto value = enum_value(enum_name, name))
        choices.push_back({std::string(name), *value});
    }
    if (choices.size() == names.size()) return choices;
  }
  return {};
}

std::vector<PropertyChoice> choices_of(const Property& property) {
  std::vector<PropertyChoice> choices;
  if (const PropertyAttribute* drawer = property.attribute("KeywordEnum")) {
    for (const std::string& name : drawer->arguments)
      choices.push_back({name, static_cast<float>(choices.size())});
  } else if (const PropertyAttribute* listed = property.attribute("Enum")) {
    const std::vector<std::string>& words = listed->arguments;
    if (words.size() == 1) return values_of(words[0]);
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
      if (const auto value = parse_number(words[i + 1]))
        choices.push_back({words[i], static_cast<float>(*value)});
    }
  }
  return choices;
}

PropertyKind kind_of(const Property& property, bool has_choices) {
  if (property.is_texture()) return PropertyKind::Texture;
  if (property.type == PropertyType::Color) return PropertyKind::Color;
  if (property.type == PropertyType::Vector) return PropertyKind::Vector;
  for (const char* drawer : {"Toggle", "ToggleOff", "ToggleUI", "MaterialToggle"}) {
    if (property.attribute(drawer) != nullptr) return PropertyKind::Toggle;
  }
  return has_choices ? PropertyKind::Choice : PropertyKind::Number;
}

}  // namespace

std::vector<MaterialProperty> material_properties(const Material& material) {
  std::vector<MaterialProperty> listed;
  if (!material.shader) return listed;
  Material complete = complete_material(material);
  for (const Property& property : material.shader->properties) {
    MaterialProperty& entry = listed.emplace_back(
        MaterialProperty{.name = property.name,
                         .label = property.label,
                         .value = complete.values[property.name],
                         .default_value = property.value,
                         .choices = choices_of(property),
                         .whole = property.whole || property.attribute("IntRange") != nullptr,
                         .hdr = property.attribute("HDR") != nullptr,
                         .hidden = property.attribute("HideInInspector") != nullptr});
    entry.kind = kind_of(property, !entry.choices.empty());
    if (property.range) entry.range = {property.range->front(), property.range->back()};
    if (!property.is_texture()) continue;
    const MaterialTexture& map = complete.textures[property.name];
    entry.value =
        complete.values.try_emplace(property.name + "_ST", map.tiling, map.offset).first->second;
    entry.default_value = {1, 1, 0, 0};
    if (const auto own = material.textures.find(property.name); own != material.textures.end())
      entry.texture = own->second.texture;
  }
  return listed;
}

}  // namespace impasto
