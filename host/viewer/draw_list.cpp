// The frame's totals, and its draws with their costs.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "panels.h"
#include "widgets.h"

namespace impasto::viewer {
namespace {

enum Column { kNumber, kObject, kCount, kWork };

// A table cell that shows by how much the edits have changed a total.
void change_cell(double now, std::optional<double> before) {
  ImGui::TableNextColumn();
  if (!before || now == *before) return;
  right_text(*before == 0 ? "from 0" : fmt::format("{:+.1f}%", (now / *before - 1) * 100),
             now < *before ? kGood : kBad);
  tip(fmt::format("Without the edits: {:.10g}", std::round(*before * 100) / 100));
}

std::string title_of(const DrawRow& draw) {
  std::string title = draw.label.object;
  if (!draw.target.empty()) return title + " → " + draw.target;
  if (draw.label.light) return title + fmt::format(", light {}", *draw.label.light);
  return draw.label.pass > 0 ? title + fmt::format(", pass {}", draw.label.pass) : title;
}

// The tooltip of a draw's row.
std::string account_of(const DrawRow& draw) {
  const DrawLabel& label = draw.label;
  std::string words =
      fmt::format("{}\n{}: {}, pass {}, queue {}\n{} primitives in its mesh\n", title_of(draw),
                  label.material, label.shader, label.pass, label.queue, grouped(draw.triangles));
  for (std::size_t c = 0; c < kCounterCount; ++c) {
    if (draw.counts[c] > 0)
      words += fmt::format("\n{} {}", grouped(draw.counts[c]), kCounterNames.at(c));
  }
  return words +
         fmt::format(
             "\n\nEstimated: {} instructions, {} texture samples, {} bytes of framebuffer\n\n"
             "Click to edit its material, and double-click to stop the frame here.",
             grouped(draw.cost.instructions), grouped(draw.cost.texture_samples),
             grouped(draw.cost.framebuffer_bytes));
}

void step_slider(Ui& ui, int count) {
  const std::optional<std::size_t>& last = ui.request.look.last_draw;
  const int before = last ? std::min(static_cast<int>(*last), count - 1) : count - 1;
  int place = before;
  ImGui::PushButtonRepeat(true);
  place -= ImGui::ArrowButton("back", ImGuiDir_Left) ? 1 : 0;
  ImGui::SameLine(0, 2);
  place += ImGui::ArrowButton("on", ImGuiDir_Right) ? 1 : 0;
  ImGui::PopButtonRepeat();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderInt("##step", &place, 0, count - 1, last ? "up to draw %d" : "the whole frame",
                   ImGuiSliderFlags_AlwaysClamp);
  tip("Step through the frame, a draw at a time (← and →)");
  if (place != before) ui.step(place - before);
}

std::vector<int> sorted_rows(const std::vector<DrawRow>& draws, Counter counter) {
  std::vector<int> rows(draws.size());
  std::iota(rows.begin(), rows.end(), 0);
  const ImGuiTableSortSpecs* specs = ImGui::TableGetSortSpecs();
  if (specs == nullptr || specs->SpecsCount == 0) return rows;
  const ImGuiTableColumnSortSpecs& by = specs->Specs[0];
  if (by.ColumnIndex != kNumber) {
    std::ranges::stable_sort(rows, {}, [&](int row) {
      return by.ColumnIndex == kCount ? draws[row].counts[counter] : draws[row].cost.shader_work();
    });
  }
  if (by.SortDirection == ImGuiSortDirection_Descending) std::ranges::reverse(rows);
  return rows;
}

void headers(Counter counter) {
  constexpr ImGuiTableColumnFlags kCost =
      ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_PreferSortDescending;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("#", ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_DefaultSort,
                          em(2));
  ImGui::TableSetupColumn("object",
                          ImGuiTableColumnFlags_WidthStretch | ImGuiTableColumnFlags_NoSort);
  ImGui::TableSetupColumn(std::string(name_of(counter)).c_str(), kCost, em(5.2F));
  ImGui::TableSetupColumn("work", kCost, em(3.4F));
  ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
  const std::array<std::string_view, 4> helps = {
      "The order of drawing", "", meaning_of(counter),
      "Its share of the frame's shader work: an estimate from its shaded fragments, and its "
      "shader's instructions and texture samples."};
  for (int column = kNumber; column <= kWork; ++column) {
    ImGui::TableNextColumn();
    ImGui::TableHeader(ImGui::TableGetColumnName(column));
    tip(helps.at(column));
  }
}

void draw_row(Ui& ui, int index, double all_work) {
  const Shown& shown = *ui.shown();
  const DrawRow& draw = shown.figures->draws[index];
  const std::optional<std::size_t> last = ui.request.look.last_draw;
  const auto place = static_cast<std::size_t>(index);
  const ImU32 color = last == place                                   ? kAccent
                      : (last ? place > *last : !draw.target.empty()) ? kDim
                                                                      : kPlain;
  const std::optional<std::size_t>& material = draw.label.material_index;
  const bool selected = material && ui.material == shown.materials[*material].key &&
                        (draw.label.skybox || ui.object == draw.label.instance);
  ImGui::TableNextColumn();
  if (pickable(index, std::to_string(index), selected, color)) ui.select(draw);
  if (ImGui::IsItemHovered()) {
    side_tip(account_of(draw));
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) ui.request.look.last_draw = index;
  }
  ImGui::TableNextColumn();
  text(title_of(draw), color);
  ImGui::TableNextColumn();
  right_text(grouped(draw.counts[ui.request.look.counter]), color);
  ImGui::TableNextColumn();
  const double share = static_cast<double>(draw.cost.shader_work()) / std::max(all_work, 1.0);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float bar = std::ceil(static_cast<float>(share) * ImGui::GetContentRegionAvail().x);
  ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + bar, at.y + em(1)},
                                            IM_COL32(190, 100, 40, 255));
  right_text(fmt::format("{:.0f}%", share * 100), color);
}

}  // namespace

void totals_panel(Ui& ui) {
  const Figures& figures = *ui.shown()->figures;
  const std::string about = figures.estimated ? "≈ " : "";
  heading(ui.unedited ? "FRAME, and what the edits change" : "FRAME");
  if (!ImGui::BeginTable("totals", 3)) return;
  ImGui::TableSetupColumn("name");
  ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthFixed, em(5.8F));
  ImGui::TableSetupColumn("change", ImGuiTableColumnFlags_WidthFixed, em(4));
  const auto row = [&](const std::string& value, auto of) {
    ImGui::TableNextColumn();
    right_text(about + value);
    const bool compares = ui.unedited && !figures.estimated;
    change_cell(of(figures.totals),
                compares ? std::optional<double>(of(*ui.unedited)) : std::nullopt);
  };
  ImGui::TableNextColumn();
  text("overdraw", kAccent);
  side_tip("Shaded fragments for each pixel of the picture. 1 would shade every pixel once.");
  row(fmt::format("{:.2f}", figures.totals.overdraw), [](const Totals& t) { return t.overdraw; });
  ImGui::TableNextColumn();
  text("max_overdraw");
  side_tip("The most fragments that any one pixel shades.");
  row(grouped(figures.totals.max_overdraw), [](const Totals& t) { return t.max_overdraw; });
  Look& look = ui.request.look;
  for (std::size_t c = 0; c < kCounterCount; ++c) {
    const auto counter = static_cast<Counter>(c);
    const bool maps = c < kPixelCounterCount;
    ImGui::TableNextColumn();
    if (pickable(static_cast<int>(c), name_of(counter),
                 look.channel == Channel::Heatmap && look.counter == counter) &&
        maps) {
      look.channel = Channel::Heatmap;
      look.counter = counter;
    }
    side_tip(std::string(meaning_of(counter)) + (maps ? "\nClick for its heatmap." : ""));
    row(grouped(figures.totals.counts[c]),
        [c](const Totals& t) { return static_cast<double>(t.counts[c]); });
  }
  ImGui::EndTable();
}

void draw_list(Ui& ui) {
  const std::vector<DrawRow>& draws = ui.shown()->figures->draws;
  heading(fmt::format("DRAWS: {}", grouped(draws.size())));
  if (draws.empty()) return;
  step_slider(ui, static_cast<int>(draws.size()));
  if (!ImGui::BeginTable(
          "draws", 4,
          ImGuiTableFlags_ScrollY | ImGuiTableFlags_Sortable | ImGuiTableFlags_PadOuterX))
    return;
  headers(ui.request.look.counter);
  const std::vector<int> rows = sorted_rows(draws, ui.request.look.counter);
  double all_work = 0;
  for (const DrawRow& draw : draws) all_work += static_cast<double>(draw.cost.shader_work());
  const float height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows.size()), height);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(ui, rows[i], all_work);
  }
  if (const std::optional<int> draw = std::exchange(ui.scroll_to_draw, {})) {
    const float top = static_cast<float>(std::ranges::find(rows, *draw) - rows.begin()) * height;
    const float room = ImGui::GetWindowHeight() - height;  // Under the headers.
    if (top + height < ImGui::GetScrollY() + 1 || top + 1 > ImGui::GetScrollY() + room)
      ImGui::SetScrollY(top - room / 2);
  }
  ImGui::EndTable();
}

}  // namespace impasto::viewer
