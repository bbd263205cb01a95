// The material inspector: picks a material and one of its passes, edits its queue, and holds the
// editors of its state and its properties.
#include <fmt/core.h>

#include <algorithm>

#include "panels.h"
#include "widgets.h"

namespace impasto::viewer {
namespace {

constexpr auto kQueues = std::to_array<std::pair<const char*, int>>({{"Background", 1000},
                                                                     {"Geometry", 2000},
                                                                     {"AlphaTest", kAlphaTestQueue},
                                                                     {"Transparent", 3000},
                                                                     {"Overlay", kOverlayQueue}});

std::string title_of(const MaterialKey& key) {
  const std::string name = key.name.empty() ? "(no name)" : key.name;
  return key.namesakes > 0 ? fmt::format("{} ({})", name, key.namesakes + 1) : name;
}

// By pass: the first draw to the output that has this material.
std::map<int, const DrawRow*> passes_of(const Shown& shown, std::size_t material) {
  std::map<int, const DrawRow*> passes;
  for (const DrawRow& draw : shown.figures->draws) {
    if (draw.target.empty() && draw.label.material_index == material)
      passes.emplace(draw.label.pass, &draw);
  }
  return passes;
}

void select_costliest(Ui& ui) {
  const Shown& shown = *ui.shown();
  const std::vector<DrawRow>& draws = shown.figures->draws;
  ui.material = shown.materials[0].key;
  if (draws.empty()) return;
  // Prefer draws to the output, and pass over Hidden/ shaders such as a preview's backdrop, however
  // much they shade.
  ui.select(*std::ranges::max_element(draws, {}, [](const DrawRow& draw) {
    return std::pair(draw.target.empty() && !draw.label.shader.starts_with("Hidden/"),
                     draw.counts[Counter::Shaded]);
  }));
}

void material_picker(Ui& ui) {
  const std::vector<MaterialRow>& materials = ui.shown()->materials;
  ImGui::SetNextItemWidth(-1);
  dropdown("##material", title_of(*ui.material), [&] {
    for (const MaterialRow& each : materials) {
      const auto index = static_cast<int>(&each - materials.data());
      const bool is_edited = ui.request.setup.edits.contains(each.key);
      if (!pickable(index, title_of(each.key), each.key == ui.material,
                    is_edited ? kAccent : kPlain))
        continue;
      ui.material = each.key;
      ui.object.reset();
      if (const auto passes = passes_of(*ui.shown(), index); !passes.empty())
        ui.select(*passes.begin()->second);
    }
  });
}

void queue_editor(int drawn, std::optional<int>& edit) {
  const Field field(
      "queue", "Queue",
      "Lower queues draw first. Up to 2500 they sort front to back, and above it back to front.",
      edit.has_value());
  int queue = edit.value_or(drawn);
  const auto* named = &kQueues.front();
  for (const auto& each : kQueues) {
    if (std::abs(each.second - queue) < std::abs(named->second - queue)) named = &each;
  }
  ImGui::SetNextItemWidth(-em(4));
  dropdown(
      "##name",
      named->first + (queue == named->second ? "" : fmt::format("{:+}", queue - named->second)),
      [&] {
        for (const auto& [name, number] : kQueues) {
          if (pickable(number, name, number == queue)) edit = number;
        }
      });
  ImGui::SameLine(0, 2);
  if (ImGui::DragInt("##number", &queue, 1, 0, 5000, "%d", ImGuiSliderFlags_AlwaysClamp))
    edit = queue;
  if (field.reverted()) edit.reset();
}

void pass_picker(const std::map<int, const DrawRow*>& passes, const MaterialEdit& edit,
                 std::optional<int>& chosen) {
  const Field field("pass", "Pass",
                    "Whose state is edited. An edit to all passes leaves the Blend and ZWrite of a "
                    "pass for further lights. "
                    "A shadow caster is never changed.");
  const auto title = [&](std::optional<int> pass) {
    return pass ? fmt::format("Pass {}{}", *pass,
                              passes.at(*pass)->label.light ? ", further lights" : "")
                : "All passes";
  };
  const auto offer = [&](std::optional<int> pass) {
    if (pickable(pass.value_or(-1), title(pass), pass == chosen,
                 edit.states.contains(pass) ? kAccent : kPlain))
      chosen = pass;
  };
  dropdown("##pass", title(chosen), [&] {
    offer({});
    for (const auto& entry : passes) offer(entry.first);
  });
}

// Edits how the material is drawn: its queue, and the render state of the chosen pass.
void drawing_editor(Ui& ui, const std::map<int, const DrawRow*>& passes, MaterialEdit& edit) {
  if (passes.empty()) return wrapped_text("Nothing is drawn with this material.", kDim);
  if (ui.pass && !passes.contains(*ui.pass)) ui.pass.reset();
  const DrawRow& first = *passes.begin()->second;
  text(first.label.shader, kDim);
  heading("RENDER STATE");
  if (first.label.skybox) {
    wrapped_text("A skybox keeps its place in the frame, and its Cull.", kDim);
  } else {
    queue_editor(first.label.queue, edit.queue);
  }
  if (passes.size() > 1 || ui.pass) pass_picker(passes, edit, ui.pass);
  state_editor(ui.pass ? passes.at(*ui.pass)->state : first.state, first.label.skybox,
               edit.states[ui.pass]);
  std::erase_if(edit.states, [](const auto& entry) { return entry.second == StateOverride{}; });
}

}  // namespace

void inspector(Ui& ui) {
  const std::vector<MaterialRow>& materials = ui.shown()->materials;
  std::map<MaterialKey, MaterialEdit>& edits = ui.request.setup.edits;
  heading("MATERIAL");
  if (materials.empty()) return text("The scene has none.", kDim);
  const auto chosen = [&] {
    return std::ranges::find_if(materials,
                                [&](const MaterialRow& row) { return row.key == ui.material; });
  };
  if (chosen() == materials.end()) select_costliest(ui);
  material_picker(ui);
  const MaterialRow& material = *chosen();
  MaterialEdit edit = edits.contains(material.key) ? edits.at(material.key) : MaterialEdit{};
  ImGui::PushID(static_cast<int>(&material - materials.data()));
  drawing_editor(ui, passes_of(*ui.shown(), &material - materials.data()), edit);
  heading("PROPERTIES");
  property_editor(ui, material, edit);
  ImGui::PopID();
  if (edit == MaterialEdit{}) {
    edits.erase(material.key);
  } else {
    edits[material.key] = edit;
  }
  if (edits.empty()) return;
  heading(fmt::format("EDITED MATERIALS: {}", edits.size()));
  if (ImGui::Button("Revert this one")) edits.erase(material.key);
  ImGui::SameLine();
  if (ImGui::Button("Revert all")) edits.clear();
}

}  // namespace impasto::viewer
