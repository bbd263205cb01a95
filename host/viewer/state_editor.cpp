// The render state of a pass, in ShaderLab's words.
#include <utility>

#include "blend_presets.h"
#include "panels.h"
#include "widgets.h"

namespace impasto::viewer {
namespace {

// One command. `widget` says whether it changed the value.
template <typename T, typename Widget>
void command(const char* name, const char* help, const T& drawn, std::optional<T>& edit,
             Widget widget) {
  const Field field(name, name, help, edit.has_value());
  if (T value = edit.value_or(drawn); widget(value)) edit = value;
  if (field.reverted()) edit.reset();
}

bool mask_widget(std::uint8_t& mask) {
  unsigned bits = mask;
  for (const auto& [letter, bit] :
       {std::pair{"R", kMaskR}, {"G", kMaskG}, {"B", kMaskB}, {"A", kMaskA}}) {
    if (bit != kMaskR) ImGui::SameLine(0, 2);
    if (toggle(letter, (bits & bit) != 0)) bits ^= bit;
  }
  return std::exchange(mask, static_cast<std::uint8_t>(bits)) != bits;
}

bool preset_widget(BlendState& blend) {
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

// Shows the second of two parts only where it differs from the first, or is asked to.
bool keeps_apart(const char* label, bool differs) {
  const Field field(label, "", "");
  bool* asked = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("asked"));
  bool apart = *asked || differs;
  if (ImGui::Checkbox(label, &apart)) *asked = apart;
  return apart;
}

BlendState blend_fields(BlendState blend) {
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

StencilState stencil_fields(StencilState stencil) {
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

template <typename T>
void refine(const T& drawn, std::optional<T>& edit, T (*fields)(T)) {
  const T before = edit.value_or(drawn);
  if (const T after = fields(before); after != before) edit = after;
}

}  // namespace

void state_editor(const RenderState& drawn, bool is_skybox, StateOverride& edit) {
  command("ZTest", "Which fragments pass against the stored depth", drawn.depth_test,
          edit.depth_test, [](Compare& value) { return pick("##value", value, Compare::Always); });
  command("ZWrite", "Whether a fragment that passes stores its depth", drawn.depth_write,
          edit.depth_write, [](bool& value) { return ImGui::Checkbox("##value", &value); });
  ImGui::BeginDisabled(is_skybox);
  command("Cull", "Which faces are not drawn", drawn.cull, edit.cull,
          [](Cull& value) { return pick("##value", value, Cull::Back); });
  ImGui::EndDisabled();
  command("ColorMask", "Which channels are written", drawn.color_mask, edit.color_mask,
          mask_widget);
  command("Blend",
          "How the shader's colour joins the stored one. Photoshop's modes take it as already "
          "multiplied by its alpha.",
          drawn.blend, edit.blend, preset_widget);
  refine(drawn.blend, edit.blend, blend_fields);
  command("Stencil", "Ref: the value that is tested, and that Replace stores", drawn.stencil,
          edit.stencil,
          [](StencilState& value) { return byte_widget("##ref", value.ref, "Ref %d"); });
  refine(drawn.stencil, edit.stencil, stencil_fields);
}

}  // namespace impasto::viewer
