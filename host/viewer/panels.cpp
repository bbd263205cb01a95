// Lays out the panels, and implements the `Ui` actions that several of them share.
#include "panels.h"

#include <fmt/core.h>

#include <algorithm>

#include "widgets.h"

namespace impasto::viewer {
namespace {

void panel(const char* id, ImVec2 low, ImVec2 high, ImGuiWindowFlags flags,
           const std::function<void()>& contents) {
  ImGui::SetNextWindowPos(low);
  ImGui::SetNextWindowSize({high.x - low.x, high.y - low.y});
  flags |= ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
           ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus;
  if (ImGui::Begin(id, nullptr, flags)) contents();
  ImGui::End();
  ImGui::GetBackgroundDrawList()->AddRect(low, {high.x + 1, high.y + 1}, kBackdrop);
}

void status_bar(const Ui& ui) {
  if (ui.slow) {
    text(ui.status.activity + "…", kAccent);
  } else {
    text(ui.news.substr(0, ui.news.find('\n')), ui.news_is_bad ? kBad : kGood);
    tip(ui.news);
  }
  const Shown* shown = ui.shown();
  if (shown == nullptr) return;
  ImGui::SameLine();
  right_text(
      fmt::format("{}{} × {}    {}",
                  shown->divisor > 1 ? fmt::format("a draft at 1/{} of ", shown->divisor) : "",
                  shown->size.x, shown->size.y, ui.status.device),
      kDim);
}

}  // namespace

Orbit& Ui::camera() {
  if (!orbit) orbit.emplace(shown()->overview.camera, shown()->overview.bounds);
  return *orbit;
}

// A material's passes differ on purpose, so if it has several, only this draw's pass is chosen for
// editing.
void Ui::select(const DrawRow& draw) {
  const DrawLabel& label = draw.label;
  if (!label.material_index) return;  // One of Impasto's own passes has nothing to edit.
  material = shown()->materials.at(*label.material_index).key;
  object = label.skybox ? std::nullopt : std::optional(label.instance);
  const bool has_others = std::ranges::any_of(shown()->figures->draws, [&](const DrawRow& other) {
    return other.label.material_index == label.material_index && other.target.empty() &&
           !other.label.light && other.label.pass != label.pass;
  });
  pass = has_others && draw.target.empty() ? std::optional(label.pass) : std::nullopt;
  scroll_to_draw = static_cast<int>(&draw - shown()->figures->draws.data());
}

void Ui::step(std::ptrdiff_t draws) {
  const std::vector<DrawRow>& rows = shown()->figures->draws;
  if (rows.empty()) return;
  std::optional<std::size_t>& last = request.look.last_draw;
  const auto end = std::ssize(rows) - 1;
  const std::ptrdiff_t from = last ? std::min(static_cast<std::ptrdiff_t>(*last), end) : end;
  const std::ptrdiff_t to = std::clamp<std::ptrdiff_t>(from + draws, 0, end);
  last = to < end ? std::optional<std::size_t>(to) : std::nullopt;
  select(rows[to]);
}

void lay_out(Ui& ui) {
  constexpr ImGuiWindowFlags kFixed =
      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float side = std::round(std::clamp(size.x * 0.235F, em(19), em(28)));
  const float right = size.x - std::round(std::clamp(size.x * 0.225F, em(18), em(26)));
  const float top = em(2.5F);
  const float bottom = size.y - em(2.1F);
  const float tabs = bottom - std::round(std::clamp(size.y * 0.25F, em(9), em(20)));
  const float time = tabs - em(2.5F);
  const float key = time - em(4.1F);
  const auto when_shown = [&](void (*contents)(Ui&)) {
    if (ui.shown() != nullptr) contents(ui);
  };
  shortcuts(ui);
  panel("toolbar", {0, 0}, {size.x, top}, kFixed, [&] { toolbar(ui); });
  panel("frame", {0, top}, {side, bottom}, 0, [&] {
    when_shown(totals_panel);
    when_shown(draw_list);
  });
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  panel("viewport", {side, top}, {right, key}, kFixed, [&] { viewport(ui); });
  ImGui::PopStyleVar();
  panel("legend", {side, key}, {right, time}, kFixed, [&] { legend(ui); });
  panel("time", {side, time}, {right, tabs}, kFixed, [&] { time_bar(ui); });
  panel("details", {side, tabs}, {right, bottom}, kFixed, [&] { details(ui); });
  panel("inspector", {right, top}, {size.x, bottom}, 0, [&] { when_shown(inspector); });
  panel("status", {0, bottom}, size, kFixed, [&] { status_bar(ui); });
}

}  // namespace impasto::viewer
