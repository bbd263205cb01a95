// The toolbar, the time bar and the keys.
#include <GLFW/glfw3.h>

#include <algorithm>

#include "panels.h"
#include "widgets.h"

namespace impasto::viewer {
namespace {

struct Mode {
  const char* name;
  char key;
  const char* help;
};

// These two are in the order of `Channel` and of `Source`.
constexpr auto kChannels = std::to_array<Mode>({
    {"Colour", '1', "The picture"},
    {"Depth", '2', "The depth buffer, as distance"},
    {"Stencil", '3', "The stencil buffer, with a colour for each value"},
    {"Heatmap", '4', "A counter at each pixel"},
    {"Sort errors", '5', "Where transparent layers were blended out of order"},
});
constexpr auto kSources = std::to_array<Mode>({
    {"Compute", 'c', "Drawn by Impasto's compute shaders"},
    {"Native", 'n', "Drawn by the driver's own rasterizer"},
    {"Split", 's', "Compute on the left, and native on the right"},
    {"Difference", 'd', "How far the two are apart at each pixel"},
});

template <typename Enum>
void mode_buttons(std::span<const Mode> modes, Enum& value) {
  for (std::size_t i = 0; i < modes.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, 2);
    if (toggle(modes[i].name, value == static_cast<Enum>(i))) value = static_cast<Enum>(i);
    tip(std::string(modes[i].help) + " (" + static_cast<char>(std::toupper(modes[i].key)) + ")");
  }
}

template <typename Enum>
void mode_key(std::span<const Mode> modes, char key, Enum& value) {
  if (const auto found = std::ranges::find(modes, key, &Mode::key); found != modes.end())
    value = static_cast<Enum>(found - modes.begin());
}

void go_home(Ui& ui) {
  ui.orbit.reset();
  ui.request.setup.camera.reset();
}

// Fits the chosen object in the view; or the whole scene, if asked or if no object is chosen.
void frame(Ui& ui, bool everything) {
  const Shown& shown = *ui.shown();
  const std::vector<Sphere>& objects = shown.overview.objects;
  const bool one = !everything && ui.object && *ui.object < objects.size();
  ui.camera().frame(one ? objects[*ui.object] : shown.overview.bounds,
                    static_cast<float>(shown.size.x) / static_cast<float>(shown.size.y));
}

void letter_key(Ui& ui, char key) {
  Look& look = ui.request.look;
  mode_key(kChannels, key, look.channel);
  mode_key(kSources, key, look.source);
  if (key == ' ') ui.playing = !ui.playing;
  if (key == 'h') go_home(ui);
  if (key == '?') ui.raised_tab = Tab::Keys;
  if (key == 'o') look.overlay = !look.overlay;
  if (key == '[' || key == ']') {
    const std::size_t moved =
        static_cast<std::size_t>(look.counter) + (key == ']' ? 1 : kPixelCounterCount - 1);
    look.counter = static_cast<Counter>(moved % kPixelCounterCount);
    look.channel = Channel::Heatmap;
  }
  if (ui.shown() == nullptr) return;
  if (key == 'f' || key == 'a') frame(ui, key == 'a');
  if (key == ',' || key == '.') {
    ui.request.setup.time = ui.time() + (key == '.' ? 1.0F : -1.0F) / 30;
    ui.playing = false;
  }
}

// Goes by the letter on the key, whatever the keyboard's layout. A key with no Latin letter goes by
// its place on a US keyboard.
bool letter_pressed(char letter) {
  for (int key = GLFW_KEY_APOSTROPHE; key <= GLFW_KEY_GRAVE_ACCENT; ++key) {
    if (!ImGui::IsKeyPressed(key, false)) continue;
    const char* name = glfwGetKeyName(key, 0);
    const bool is_latin = name != nullptr && name[0] != 0 && name[1] == 0;
    if ((is_latin ? name[0] : std::tolower(key)) == letter) return true;
  }
  return false;
}

}  // namespace

void toolbar(Ui& ui) {
  mode_buttons(kChannels, ui.request.look.channel);
  ImGui::SameLine(0, em(1.2F));
  mode_buttons(kSources, ui.request.look.source);
  ImGui::SameLine(0, em(1.2F));
  if (ImGui::Button("Home")) go_home(ui);
  tip("Back to the input's own camera (H)");
  ImGui::SameLine(std::max(ImGui::GetItemRectMax().x + em(1), ImGui::GetWindowWidth() - em(13.6F)));
  if (ImGui::Button("Export PNG")) ui.exports.push_back(Export::Picture);
  tip("Write this view at full size, with its legend (Ctrl+P)");
  ImGui::SameLine();
  if (ImGui::Button("Export scene")) ui.exports.push_back(Export::Scene);
  tip("Write a new scene file with this camera, this time and the edits (Ctrl+S)");
}

void time_bar(Ui& ui) {
  if (ImGui::Button(ui.playing ? "Pause###play" : "Play###play", {em(4), 0}))
    ui.playing = !ui.playing;
  tip("Space");
  float time = ui.time();
  glm::vec2& range = ui.time_range;
  // The slider's range grows, ten seconds at a time, to hold the current time.
  range = {std::min(range.x, std::floor(time / 10) * 10),
           std::max(range.y, std::ceil(time / 10) * 10)};
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderFloat("##time", &time, range.x, range.y, "%.2f s") && std::abs(time) < 1e9F) {
    ui.request.setup.time = time;
    ui.playing = false;
  }
  tip("Drag to scrub, or Ctrl+click to type a time");
}

void shortcuts(Ui& ui) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.KeyCtrl && !io.KeyAlt) {
    if (letter_pressed('p')) ui.exports.push_back(Export::Picture);
    if (letter_pressed('s')) ui.exports.push_back(Export::Scene);
    if (letter_pressed('r')) ++ui.request.reloads;
    if (letter_pressed('q')) ui.quit = true;
  }
  if (io.WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  for (const ImWchar letter : io.InputQueueCharacters) {
    if (letter < 128) letter_key(ui, static_cast<char>(std::tolower(letter)));
  }
  if (ImGui::IsKeyPressed(GLFW_KEY_ESCAPE)) ui.request.pixel.reset();
  if (ImGui::IsKeyPressed(GLFW_KEY_END)) ui.request.look.last_draw.reset();
  if (ui.shown() == nullptr) return;
  if (ImGui::IsKeyPressed(GLFW_KEY_LEFT) || ImGui::IsKeyPressed(GLFW_KEY_UP)) ui.step(-1);
  if (ImGui::IsKeyPressed(GLFW_KEY_RIGHT) || ImGui::IsKeyPressed(GLFW_KEY_DOWN)) ui.step(1);
}

void keys_panel() {
  constexpr auto kKeys = std::to_array<std::pair<const char*, const char*>>({
      {"Drag, Alt+drag", "Orbit"},
      {"1 2 3 4 5", "Colour, depth, stencil, heat, sorting"},
      {"Middle, Ctrl or Shift+drag", "Pan"},
      {"C N S D", "Compute, native, split, difference"},
      {"Wheel, Alt+right", "Zoom"},
      {"[ ]   O", "Counter; lay it over the picture"},
      {"Right drag", "Look around"},
      {"← →   End", "Step through draws; show all"},
      {"F   A   H", "Frame object; all; home"},
      {"Space   , .", "Play; a frame back or on"},
      {"Click   Esc", "Pixel history; clear it"},
      {"Ctrl+P   Ctrl+S", "Export a PNG; a scene"},
      {"Ctrl+click a slider", "Type its value"},
      {"Ctrl+R   Ctrl+Q", "Reload; quit"},
  });
  if (!ImGui::BeginTable("keys", ImGui::GetContentRegionAvail().x > em(46) ? 4 : 2,
                         ImGuiTableFlags_SizingStretchProp))
    return;
  for (const auto& [keys, effect] : kKeys) {
    ImGui::TableNextColumn();
    text(keys, kAccent);
    ImGui::TableNextColumn();
    text(effect);
  }
  ImGui::EndTable();
}

}  // namespace impasto::viewer
