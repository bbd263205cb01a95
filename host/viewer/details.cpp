// The tabs under the picture: a pixel's history, the messages, and the keys.
#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "panels.h"
#include "widgets.h"

namespace impasto::viewer {
namespace {

void pixel_fields(Ui& ui) {
  glm::ivec2 pixel = *ui.request.pixel;
  ImGui::SetNextItemWidth(em(7));
  if (ImGui::DragInt2("##pixel", &pixel.x, 0.1F))
    ui.request.pixel = glm::clamp(pixel, glm::ivec2(0), ui.shown()->size - 1);
  tip("x and y, from the top left. Drag, or double-click to type.");
  ImGui::SameLine();
}

// `current` is false while an older history is shown, dimmed, until the new one arrives. Its draw
// numbers may not fit the frame that is shown.
void fragment_row(Ui& ui, const History& history, int index, bool current) {
  const FragmentRecord& fragment = history.fragments[index];
  const std::vector<DrawRow>& draws = ui.shown()->figures->draws;
  const ImU32 color = current && fragment.outcome == Outcome::Passed ? kPlain : kDim;
  ImGui::TableNextColumn();
  if (pickable(index, std::to_string(fragment.draw), ui.fragment == static_cast<std::size_t>(index),
               color)) {
    ui.fragment = index;
    if (current) ui.select(draws.at(fragment.draw));
  }
  ImGui::TableNextColumn();
  const std::string sample = fragment.sample ? ", sample " + std::to_string(*fragment.sample) : "";
  if (current) text(draws.at(fragment.draw).label.object + sample, color);
  ImGui::TableNextColumn();
  text(name_of(fragment.outcome), !current                              ? kDim
                                  : fragment.outcome == Outcome::Passed ? kGood
                                                                        : kBad);
  ImGui::TableNextColumn();
  const glm::vec4 after =
      fragment.after.color / (history.format == ColorFormat::Rgba16F ? 1.0F : 255.0F);
  const glm::vec3 shown = glm::mix(after, glm::vec4(0), glm::isnan(after));
  swatch(ImColor(shown.r, shown.g, shown.b), {em(2.2F), em(1)});
}

void fragment_table(Ui& ui, const History& history, bool current) {
  if (!ImGui::BeginTable("fragments", 4, ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX,
                         {std::max(ImGui::GetContentRegionAvail().x * 0.38F, em(16)), 0}))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("draw", ImGuiTableColumnFlags_WidthFixed, em(2.2F));
  ImGui::TableSetupColumn("object");
  ImGui::TableSetupColumn("outcome");
  ImGui::TableSetupColumn("after", ImGuiTableColumnFlags_WidthFixed, em(2.2F));
  ImGui::TableHeadersRow();
  const float height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(history.fragments.size()), height);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
      fragment_row(ui, history, i, current);
  }
  if (std::exchange(ui.scroll_to_fragment, false))
    ImGui::SetScrollY(static_cast<float>(ui.fragment) * height - ImGui::GetWindowHeight() / 2);
  ImGui::EndTable();
}

// Shows one of `history_accounts`. That text is set out for a terminal: a title,
// then lines that have a name in fixed columns.
void account(const std::string& words, ImU32 color) {
  constexpr std::size_t kIndent = 4, kNameEnd = 13;
  std::istringstream lines(words);
  std::string line;
  std::getline(lines, line);
  wrapped_text(line, color);
  while (std::getline(lines, line) && line.size() > kNameEnd) {
    text(line.substr(kIndent, kNameEnd - kIndent), kDim);
    ImGui::SameLine(em(3.8F));
    wrapped_text(line.substr(kNameEnd), color);
  }
}

void pixel_tab(Ui& ui) {
  if (!ui.request.pixel || ui.shown() == nullptr)
    return text("Click a pixel to list every fragment that reached it.", kDim);
  pixel_fields(ui);
  const Shown& shown = *ui.shown();
  const glm::ivec2 pixel = *ui.request.pixel;
  if (pixel.x >= shown.size.x || pixel.y >= shown.size.y)
    return text("This is outside the picture.", kDim);
  const bool current = shown.history && shown.history->pixel == pixel;
  const std::string summary = current            ? shown.history->accounts.back()
                              : ui.request.draft ? "The history comes when the picture is still."
                                                 : "Tracing…";
  text(summary.substr(0, summary.find('\n')), current ? kPlain : kDim);
  if (current) tip(summary);
  if (!ui.history || ui.history->fragments.empty()) return;
  fragment_table(ui, *ui.history, current);
  ImGui::SameLine();
  if (ImGui::BeginChild("account")) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
    account(ui.history->accounts.at(ui.fragment), current ? kPlain : kDim);
    ImGui::PopStyleVar();
  }
  ImGui::EndChild();
}

void messages_tab(const Ui& ui) {
  constexpr std::size_t kMost = 200;
  for (const std::string* error : {&ui.status.load_error, &ui.status.draw_error}) {
    if (!error->empty()) wrapped_text(*error, kBad);
  }
  if (ui.shown() == nullptr) return;
  const Diagnostics& findings = ui.shown()->findings;
  if (findings.empty()) text("No warnings.", kDim);
  for (Diagnostic finding : std::span(findings).first(std::min(findings.size(), kMost))) {
    const std::string hint = std::exchange(finding.hint, {});
    wrapped_text(to_string(finding));
    if (!hint.empty()) wrapped_text("    " + hint, kDim);
  }
  if (findings.size() > kMost)
    text(fmt::format("And {} more, which 'impasto analyze' reports.", findings.size() - kMost),
         kDim);
}

}  // namespace

void details(Ui& ui) {
  if (!ImGui::BeginTabBar("details")) return;
  const auto tab = [&](Tab which, const std::string& label, const std::function<void()>& contents) {
    if (!ImGui::BeginTabItem(label.c_str(), nullptr,
                             ui.raised_tab == which ? ImGuiTabItemFlags_SetSelected : 0))
      return;
    if (ImGui::BeginChild("contents")) contents();
    ImGui::EndChild();
    ImGui::EndTabItem();
  };
  const std::size_t messages = (ui.shown() != nullptr ? ui.shown()->findings.size() : 0) +
                               (ui.status.load_error.empty() ? 0 : 1) +
                               (ui.status.draw_error.empty() ? 0 : 1);
  tab(Tab::Keys, "Keys", keys_panel);
  tab(Tab::Pixel, "Pixel history", [&] { pixel_tab(ui); });
  tab(Tab::Messages, fmt::format("Messages: {}###messages", messages), [&] { messages_tab(ui); });
  ui.raised_tab.reset();
  ImGui::EndTabBar();
}

}  // namespace impasto::viewer
