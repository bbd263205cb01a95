#include "widgets.h"

#include <algorithm>

namespace impasto::viewer {
namespace {

void draw_clipped(std::string_view words, ImVec2 at, float width, ImU32 color) {
  const ImVec4 clip(at.x, at.y, at.x + width, at.y + ImGui::GetTextLineHeight());
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, at, color, words.data(),
                                      words.data() + words.size(), 0, &clip);
}

// Wraps text at spaces only. ImGui would also break a line at the dot in a number or a file's name.
std::string broken_at_spaces(std::string_view words, float width) {
  std::string lines(words);
  std::size_t line = 0;
  for (std::size_t gap = 0, end = 0; end < lines.size(); gap = end) {
    end = std::min(lines.find_first_of(" \n", gap + 1), lines.size());
    if (gap > line && lines[gap] == ' ' &&
        ImGui::CalcTextSize(lines.data() + line, lines.data() + end).x >= width)
      lines[gap] = '\n';
    if (lines[gap] == '\n') line = gap + 1;
  }
  return lines;
}

// `pivot` is the point of the tip that goes to `at`, from 0 to 1 on each axis.
void place_tip(std::string_view words, ImVec2 at, ImVec2 pivot) {
  if (words.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyMouseDown()) return;
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(26));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

}  // namespace

float em(float count) { return std::round(count * ImGui::GetFontSize()); }

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string_view meaning_of(Counter counter) {
  constexpr std::array<std::string_view, kCounterCount> kMeanings = {
      "Fragments that a triangle covers, after culling and clipping: the cost with no early test.",
      "Fragments that the stencil test stopped.",
      "Fragments that the depth test stopped. With an early test, they cost no shading.",
      "Fragments that the shader ran for, and then threw away with clip or discard.",
      "Fragments that survived every test.",
      "Fragments that run the shader on a GPU with early depth and stencil tests.",
      "Fragments that passed with blending on, and so read the colour under them.",
      "Fragments that passed and changed no bit, such as a sprite's empty margin.",
      "Fragments that wrote colour, and were then painted over: work that a better order saves.",
      "Fragments that run the shader on a tile-based deferred GPU, as in many phones.",
      "Blocks of 2×2 pixels with a shaded fragment. All four lanes run, so tiny triangles cost "
      "more.",
      "Samples that survived every test. Without MSAA, a fragment is one sample."};
  return kMeanings.at(static_cast<std::size_t>(counter));
}

void text(std::string_view words, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  if (words.empty()) words = "";
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, ImU32 color) {
  ImGui::PushTextWrapPos();
  text(broken_at_spaces(words, ImGui::GetContentRegionAvail().x), color);
  ImGui::PopTextWrapPos();
}

void right_text(std::string_view words, ImU32 color) {
  const float spare = ImGui::GetContentRegionAvail().x -
                      ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
  text(words, color);
}

void heading(std::string_view words) {
  ImGui::Spacing();
  text(words, kDim);
  ImGui::Separator();
}

// A tip is placed by its item and not by the pointer, so that moving the pointer costs no painting.
void tip(std::string_view words) {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float x = std::round((low.x + high.x) / 2);
  const bool above = low.y > screen.y / 2;
  place_tip(words, {x, above ? low.y - em(0.4F) : high.y + em(0.9F)},
            {x / screen.x, above ? 1.0F : 0.0F});
}

void side_tip(std::string_view words) {
  const float y = ImGui::GetItemRectMin().y;
  place_tip(words, {ImGui::GetWindowPos().x + ImGui::GetWindowWidth() + em(0.5F), y},
            {0, y / ImGui::GetIO().DisplaySize.y});
}

void swatch(ImU32 color, ImVec2 size) {
  ImGui::Dummy(size);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), color);
  list.AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
               ImGui::GetColorU32(ImGuiCol_Border));
}

bool pickable(int id, std::string_view words, bool picked, ImU32 color) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
  ImGui::PushID(id);
  ImGui::Dummy({width, 0});  // A list that fits its contents must know of the words.
  ImGui::SetCursorScreenPos(at);
  const bool clicked = ImGui::Selectable("", picked, ImGuiSelectableFlags_SpanAllColumns);
  ImGui::PopID();
  if (!words.empty()) draw_clipped(words, at, width, color);
  return clicked;
}

bool toggle(const char* label, bool down) {
  for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
    ImGui::PushStyleColor(part, ImGui::GetColorU32(down ? ImGuiCol_ButtonActive : part));
  const bool clicked = ImGui::Button(label);
  ImGui::PopStyleColor(2);
  return clicked;
}

void close_on_escape() {
  if (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape)) && !ImGui::GetIO().WantTextInput)
    ImGui::CloseCurrentPopup();
}

void dropdown(const char* id, std::string_view shown, const std::function<void()>& items) {
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - padding.x;
  ImGui::SetNextWindowSizeConstraints({ImGui::CalcItemWidth(), 0},
                                      {em(40), ImGui::GetIO().DisplaySize.y * 0.7F});
  if (ImGui::BeginCombo(id, "")) {
    items();
    close_on_escape();
    ImGui::EndCombo();
  }
  if (!shown.empty()) draw_clipped(shown, {at.x + padding.x, at.y + padding.y}, width, kPlain);
}

Field::Field(const std::string& id, std::string_view label, std::string_view help, bool edited) {
  const float width = std::round(ImGui::GetContentRegionAvail().x * 0.37F);
  const float button = ImGui::GetFrameHeight();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::PushID(id.c_str());
  ImGui::Dummy({width - (edited ? button : 0), button});
  tip(help);
  if (!label.empty()) {
    draw_clipped(label, {at.x, at.y + ImGui::GetStyle().FramePadding.y}, ImGui::GetItemRectSize().x,
                 edited ? kAccent : kPlain);
  }
  if (edited) {
    ImGui::SameLine(0, 0);
    reverted_ = ImGui::Button("↺", {button, button});
    tip("Take this edit back");
  }
  ImGui::SameLine();
  ImGui::PushItemWidth(-1);
}

Field::~Field() {
  ImGui::PopItemWidth();
  ImGui::PopID();
}

}  // namespace impasto::viewer
