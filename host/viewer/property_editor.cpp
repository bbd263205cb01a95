// A material's properties, each with the widget that Unity's inspector gives it.
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "panels.h"
#include "widgets.h"

namespace impasto::viewer {
namespace {

bool number_widget(const MaterialProperty& property, float& value) {
  const char* format = property.whole ? "%.0f" : "%.4g";
  // ImGui asserts that a slider's ends are within half of what a float holds.
  if (const auto& range = property.range; range && std::abs(range->x) + std::abs(range->y) < 1e30F)
    return ImGui::SliderFloat("##value", &value, range->x, range->y, format);
  return ImGui::DragFloat("##value", &value, property.whole ? 0.1F : 0.01F, 0, 0, format);
}

bool choice_widget(const std::vector<PropertyChoice>& choices, float& value) {
  const float before = value;
  const auto known = std::ranges::find(choices, value, &PropertyChoice::value);
  dropdown("##value", known != choices.end() ? known->name : fmt::format("{}", value), [&] {
    for (const PropertyChoice& choice : choices) {
      if (pickable(static_cast<int>(&choice - choices.data()), choice.name, choice.value == before))
        value = choice.value;
    }
  });
  return value != before;
}

bool color_widget(bool hdr, glm::vec4& value) {
  const ImGuiColorEditFlags flags =
      ImGuiColorEditFlags_Float | ImGuiColorEditFlags_AlphaPreviewHalf |
      ImGuiColorEditFlags_AlphaBar | (hdr ? ImGuiColorEditFlags_HDR : 0);
  const ImVec2 size(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
  if (ImGui::ColorButton("##value", {value.r, value.g, value.b, value.a},
                         flags | ImGuiColorEditFlags_NoDragDrop, size))
    ImGui::OpenPopup("picker");
  if (!ImGui::BeginPopup("picker")) return false;
  ImGui::SetNextItemWidth(em(18));
  const bool changed = ImGui::ColorPicker4(
      "##picker", &value.r,
      flags | ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview);
  close_on_escape();
  ImGui::EndPopup();
  return changed;
}

bool value_widget(const MaterialProperty& property, glm::vec4& value) {
  switch (property.kind) {
    case PropertyKind::Number: return number_widget(property, value.x);
    case PropertyKind::Choice: return choice_widget(property.choices, value.x);
    case PropertyKind::Color:
      return color_widget(property.hdr || std::max({value.r, value.g, value.b}) > 1, value);
    case PropertyKind::Toggle: {
      bool on = value.x != 0;
      const bool changed = ImGui::Checkbox("##value", &on);
      value.x = on ? 1 : 0;
      return changed;
    }
    default: return ImGui::DragFloat4("##value", &value.x, 0.01F, 0, 0, "%.3g");
  }
}

// One line of the form. `name` is the value that it edits: the property's own, or a texture's
// `_ST`.
void value_field(const MaterialProperty& property, const std::string& name,
                 const std::string& label, const std::string& help, MaterialEdit& edit) {
  const int size = property.kind >= PropertyKind::Color ? 4 : 1;
  const auto own = edit.values.find(name);
  glm::vec4 value = property.value;
  if (own != edit.values.end()) std::ranges::copy(own->second, &value.x);
  const Field field(name, label,
                    fmt::format("{}\n{}; the shader's default is {}", help, name,
                                fmt::join(std::span(&property.default_value.x, size), ", ")),
                    own != edit.values.end());
  if (value_widget(property, value) && std::isfinite(value.x + value.y + value.z + value.w))
    edit.values[name].assign(&value.x, &value.x + size);
  if (field.reverted()) edit.values.erase(name);
}

void texture_field(const MaterialProperty& property, const std::string& label, std::string& typed,
                   MaterialEdit& edit) {
  const auto own = edit.textures.find(property.name);
  const Field field(property.name, label, fmt::format("{}\n{}", label, property.name),
                    own != edit.textures.end());
  const std::string hint =
      property.texture ? fmt::format("{} × {}", property.texture->width, property.texture->height)
                       : "none";
  ImGui::InputTextWithHint("##file", hint.c_str(), &typed);
  tip("Type or paste the path of an image, and press Enter");
  if (ImGui::IsItemDeactivatedAfterEdit()) {
    std::erase(typed, '"');  // Windows copies a path with its quotes.
    edit.textures[property.name] = std::u8string(typed.begin(), typed.end());
  }
  if (field.reverted() || (typed.empty() && !ImGui::IsItemActive()))
    edit.textures.erase(property.name);
  if (!ImGui::IsItemActive() && !edit.textures.contains(property.name)) typed.clear();
}

}  // namespace

void property_editor(Ui& ui, const MaterialRow& material, MaterialEdit& edit) {
  if (material.properties.empty()) text("The shader has none.", kDim);
  for (const MaterialProperty& property : material.properties) {
    if (property.hidden && !ui.show_hidden) continue;
    const std::string& label = property.label.empty() ? property.name : property.label;
    if (property.kind != PropertyKind::Texture) {
      value_field(property, property.name, label, label, edit);
      continue;
    }
    texture_field(property, label, ui.typed_files[{material.key, property.name}], edit);
    if (property.texture || edit.values.contains(property.name + "_ST"))
      value_field(property, property.name + "_ST", "   Tiling, offset",
                  "Tiling in u and v, then offset in u and v", edit);
  }
  if (std::ranges::any_of(material.properties, &MaterialProperty::hidden))
    ImGui::Checkbox("Show hidden properties", &ui.show_hidden);
}

}  // namespace impasto::viewer
