#include "theme.h"

#include "impasto/chart.h"

namespace impasto::viewer {
namespace {

void add_font(float scale) {
  // Latin, Greek and Cyrillic; punctuation; arrows and mathematics; shapes; the replacement mark.
  static constexpr ImWchar kLetters[] = {0x20,   0x52F,  0x1E00, 0x1EFF, 0x2010, 0x203A, 0x2190,
                                         0x2265, 0x25A0, 0x25CF, 0xFFFD, 0xFFFD, 0};
  const std::string_view file = picture_font();
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()),
                                             static_cast<int>(file.size()), std::round(15 * scale),
                                             &config, kLetters);
}

}  // namespace

void apply_theme(float scale) {
  add_font(scale);
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {7, 5};
  style.CellPadding = {4, 1};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 3;
  style.ScrollbarSize = 12;
  style.ScaleAllSizes(scale);
  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(color);
  };
  paint(kPlain, {ImGuiCol_Text});
  paint(kDim, {ImGuiCol_TextDisabled});
  paint(IM_COL32(38, 40, 46, 255), {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
  paint(IM_COL32(28, 29, 34, 255), {ImGuiCol_PopupBg});
  paint(IM_COL32(56, 59, 68, 255),
        {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_TableHeaderBg});
  paint(IM_COL32(66, 69, 80, 255), {ImGuiCol_Border, ImGuiCol_Separator});
  paint(IM_COL32(76, 81, 95, 255),
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
  paint(IM_COL32(48, 96, 156, 255),
        {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive});
  paint(IM_COL32(84, 134, 200, 255), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  paint(IM_COL32(140, 186, 250, 255), {ImGuiCol_CheckMark});
}

}  // namespace impasto::viewer
