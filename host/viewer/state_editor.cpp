// Edits the render state of a pass, with a field for each ShaderLab command that can be overridden.
#include <utility>

#include "blend_presets.h"
#include "panels.h"
#include "state_table.h"
#include "widgets.h"

namespace impasto::viewer {
namespace {

// Each `value_widget` is the widget on a command's own line. It says whether it changed the value.

bool value_widget(SwitchKind /*kind*/, bool& value) { return ImGui::Checkbox("##value", &value); }

template <typename Enum>
bool value_widget(const ChoiceKind<Enum>& kind, Enum& value) {
  return pick("##value", value, static_cast<Enum>(kind.count() - 1),
              [&](Enum each) { return kind.name(each); });
}

bool value_widget(ColorMaskKind /*kind*/, std::uint8_t& mask) {
  unsigned bits = mask;
  for (const auto& [letter, bit] :
       {std::pair{"R", kMaskR}, {"G", kMaskG}, {"B", kMaskB}, {"A", kMaskA}}) {
    if (bit != kMaskR) ImGui::SameLine(0, 2);
    if (toggle(letter, (bits & bit) != 0)) bits ^= bit;
  }
  return std::exchange(mask, static_cast<std::uint8_t>(bits)) != bits;
}

bool value_widget(BlendKind /*kind*/, BlendState& blend) {
  const BlendState before = blend;
  const BlendPreset* known = preset_of(blend);
  dropdown("##preset", known != nullptr ? known->name : "Custom", [&] {
    std::string_view group;
    for (const BlendPreset& preset : blend_presets()) {
      if (std::exchange(group, preset.group) != preset.group) text(group, kDim);
      ImGui::Indent(em(0.7F));
      if (pickable(static_cast<int>(&preset - blend_presets().data()), preset.name,
                   &preset == known))
        blend = preset.blend;
      ImGui::Unindent(em(0.7F));
    }
  });
  return blend != before;
}

void equation_fields(const char* name, BlendEquation& equation, BlendOp last) {
  {
    const Field field(name, std::string("   ") + name + " op",
                      "BlendOp: how the two weighted values are joined");
    pick("##op", equation.op, last);
  }
  if (is_advanced(equation.op)) return;
  for (const auto& [side, factor] :
       {std::pair{"source", &equation.src}, {"destination", &equation.dst}}) {
    const Field field(std::string(name) + side, std::string("   ") + side,
                      factor == &equation.src ? "What the shader's value is multiplied by"
                                              : "What the stored value is multiplied by");
    pick("##factor", *factor, BlendFactor::OneMinusSrcAlpha);
  }
}

// A checkbox for editing a second part apart from the first: alpha from colour, or back faces from
// front. It is on while the parts differ, or if the user has ticked it. Returns whether it is on.
bool keeps_apart(const char* label, bool differs) {
  const Field field(label, "", "");
  bool* asked = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("asked"));
  bool apart = *asked || differs;
  if (ImGui::Checkbox(label, &apart)) *asked = apart;
  return apart;
}

// Each `detail_fields` shows the further lines of a command, and returns the value as edited.
template <typename Value>
Value detail_fields(Value value) {
  return value;
}

BlendState detail_fields(BlendState blend) {
  const bool differs = blend.color != blend.alpha;
  equation_fields("colour", blend.color, BlendOp::HslLuminosity);
  if (is_advanced(blend.color.op)) return {{.op = blend.color.op}, {.op = blend.color.op}};
  if (keeps_apart("Alpha apart", differs) && !is_advanced(blend.alpha.op)) {
    equation_fields("alpha", blend.alpha, BlendOp::Max);
  } else {
    blend.alpha = blend.color;
  }
  return blend;
}

bool byte_widget(const char* id, std::uint8_t& value, const char* format) {
  int number = value;
  const bool changed =
      ImGui::DragInt(id, &number, 0.2F, 0, 255, format, ImGuiSliderFlags_AlwaysClamp);
  value = static_cast<std::uint8_t>(number);
  return changed;
}

bool value_widget(StencilKind /*kind*/, StencilState& stencil) {
  return byte_widget("##ref", stencil.ref, "Ref %d");
}

void face_fields(const std::string& side, StencilFace& face) {
  {
    const Field field("Comp" + side, "   Comp" + side, "The test: Ref against the stored value");
    pick("##compare", face.compare, Compare::Always);
  }
  for (const auto& [name, op, help] :
       {std::tuple{"Pass", &face.pass, "What is stored when both tests pass"},
        {"Fail", &face.fail, "What is stored when the stencil test fails"},
        {"ZFail", &face.depth_fail, "What is stored when only the depth test fails"}}) {
    const Field field(name + side, "   " + (name + side), help);
    pick("##op", *op, StencilOp::DecrWrap);
  }
}

StencilState detail_fields(StencilState stencil) {
  const bool differs = stencil.front != stencil.back;
  face_fields(differs ? "Front" : "", stencil.front);
  if (keeps_apart("Back faces apart", differs)) {
    face_fields("Back", stencil.back);
  } else {
    stencil.back = stencil.front;
  }
  const Field field("masks", "   Masks",
                    "ReadMask and WriteMask: the bits that are tested, and those that may change");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 2);
  byte_widget("##read", stencil.read_mask, "read %d");
  ImGui::SameLine(0, 2);
  byte_widget("##write", stencil.write_mask, "write %d");
  return stencil;
}

// All the lines of one command. `edit` stays absent until the user changes something.
template <typename Kind, typename Value>
void command_fields(const StateEntry<Kind>& entry, const Value& drawn, std::optional<Value>& edit) {
  {
    const std::string name(entry.command);
    const Field field(name, name, entry.help, edit.has_value());
    if (Value value = edit.value_or(drawn); value_widget(entry.kind, value)) edit = value;
    if (field.reverted()) edit.reset();
  }
  const Value before = edit.value_or(drawn);
  if (const Value after = detail_fields(before); after != before) edit = after;
}

}  // namespace

void state_editor(const RenderState& drawn, bool is_skybox, StateOverride& edit) {
  for_each_overridable_state([&](const auto& entry) {
    ImGui::BeginDisabled(is_skybox && entry.command == "Cull");  // The sky is seen from inside.
    command_fields(entry, drawn.*entry.member, edit.*entry.override_member);
    ImGui::EndDisabled();
  });
}

}  // namespace impasto::viewer
