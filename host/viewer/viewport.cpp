// The picture, what the pointer does to it, and its legend.
#include <fmt/core.h>

#include <algorithm>

#include "panels.h"
#include "widgets.h"

namespace impasto::viewer {
namespace {

ImVec2 im(glm::vec2 v) { return {v.x, v.y}; }
glm::vec2 vec(ImVec2 v) { return {v.x, v.y}; }

// Where the picture is on the screen.
struct Placement {
  glm::vec2 corner, size;
  float scale;  // Screen pixels for each pixel of the picture.
};

Placement fit(glm::vec2 picture, glm::vec2 corner, glm::vec2 room) {
  const float scale = std::min(room.x / picture.x, room.y / picture.y);
  const glm::vec2 size = glm::max(glm::round(picture * scale), 1.0F);
  return {glm::floor(corner + (room - size) / 2.0F), size, scale};
}

std::optional<glm::ivec2> pixel_under_pointer(const Placement& place, glm::ivec2 size) {
  const glm::vec2 share = (vec(ImGui::GetMousePos()) + 0.5F - place.corner) / place.size;
  if (share.x < 0 || share.y < 0 || share.x >= 1 || share.y >= 1) return {};
  return glm::min(glm::ivec2(share * glm::vec2(size)), size - 1);
}

// Draws words on a filled box, wrapped to the width `room`. `anchor` is the point of the box that
// goes to `at`, from 0 to 1 on each axis. Returns the height that it takes.
float plate(const std::string& words, glm::vec2 at, glm::vec2 anchor, float room,
            ImU32 ground = IM_COL32(0, 0, 0, 190)) {
  const glm::vec2 padding(em(0.5F), em(0.25F));
  const float wrap = std::max(room - 2 * padding.x, em(4));
  const glm::vec2 size =
      vec(ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap)) + 2.0F * padding;
  const glm::vec2 corner = glm::floor(at - anchor * size);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), im(corner + size), ground, em(0.2F));
  list.AddText(nullptr, 0, im(corner + padding), kPlain, words.c_str(), nullptr, wrap);
  return size.y + 2;
}

// The read-out for the pixel under the pointer. A draft or a difference gives only its position.
std::string reading(const Shown& shown, glm::ivec2 pixel) {
  std::string words = fmt::format("({}, {})", pixel.x, pixel.y);
  const Capture* capture = shown.display->capture.get();
  if (capture == nullptr || shown.divisor != 1) return words;
  const std::size_t i = capture->index(pixel.x, pixel.y);
  const auto [color, depth, stencil] = capture->stored_at(i);
  words += fmt::format("   colour {:.4g}, {:.4g}, {:.4g}, {:.4g}   depth {}   stencil {}", color.r,
                       color.g, color.b, color.a, depth, stencil);
  const Counter counter = shown.request.look.counter;
  if (!capture->counts[counter].empty())
    words += fmt::format("   {} {}", name_of(counter), capture->counts[counter][i]);
  return words;
}

void drag_camera(Ui& ui, glm::vec2 drag) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseDown[ImGuiMouseButton_Right]) {
    if (io.KeyAlt) return ui.camera().zoom((drag.x + drag.y) * 12);
    return ui.camera().look(drag);
  }
  if (io.MouseDown[ImGuiMouseButton_Middle] || io.KeyCtrl || io.KeyShift)
    return ui.camera().pan(drag);
  ui.camera().orbit(drag);
}

void follow_pointer(Ui& ui, const Placement& place) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated()) ui.dragged = false;
  for (int button = 0; button < 3 && ImGui::IsItemActive(); ++button) {
    if (!ImGui::IsMouseDragging(button, em(0.25F))) continue;
    // A drag's first step includes the distance that it took to tell the drag from a click.
    const glm::vec2 moved = vec(ui.dragged ? io.MouseDelta : ImGui::GetMouseDragDelta(button, 0));
    if (moved != glm::vec2(0)) drag_camera(ui, moved / place.size.y);
    ui.dragged = true;
    break;
  }
  if (!ImGui::IsItemHovered()) return;
  if (io.MouseWheel != 0) {
    ui.camera().zoom(io.MouseWheel);
    ui.wheeled_at = ImGui::GetTime();
  }
  if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !ui.dragged) {
    ui.request.pixel = pixel_under_pointer(place, ui.shown()->size);
    if (!ui.request.pixel) return;
    ui.raised_tab = Tab::Pixel;
    ui.select_by_pixel = true;
    ui.playing = false;
  }
}

void mark_pixel(glm::ivec2 pixel, const Placement& place) {
  const glm::vec2 centre = place.corner + (glm::vec2(pixel) + 0.5F) * place.scale;
  const float reach = place.scale / 2 + em(0.3F);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRect(im(centre - reach), im(centre + reach), IM_COL32_BLACK, 0, 0, 4);
  list.AddRect(im(centre - reach), im(centre + reach), kAccent, 0, 0, 2);
}

void mark_split(float share, const Placement& place) {
  const glm::vec2 top = glm::round(place.corner + glm::vec2(place.size.x * share, 0));
  const glm::vec2 foot = top + glm::vec2(0, place.size.y - em(2.5F));
  ImGui::GetWindowDrawList()->AddLine(im(top), {top.x, top.y + place.size.y}, IM_COL32_WHITE);
  plate("compute", foot - glm::vec2(4, 0), {1, 0.5F}, em(10));
  plate("native", foot + glm::vec2(5, 0), {0, 0.5F}, em(10));
}

void picture(Ui& ui, glm::vec2 corner, glm::vec2 room) {
  const Shown& shown = *ui.shown();
  const Placement place = fit(shown.size, corner, room);
  ImGui::GetWindowDrawList()->AddImage(ui.texture, im(place.corner), im(place.corner + place.size));
  follow_pointer(ui, place);
  if (shown.display->source == Source::Split) mark_split(shown.request.look.split, place);
  if (ui.request.pixel) mark_pixel(*ui.request.pixel, place);
  const std::optional<glm::ivec2> pixel = pixel_under_pointer(place, shown.size);
  if (pixel && ImGui::IsItemHovered() && !ImGui::IsItemActive())
    plate(reading(shown, *pixel), corner + glm::vec2(4, room.y - 4), {0, 1}, room.x - 8);
}

void heatmap_options(Look& look) {
  ImGui::SetNextItemWidth(em(8.5F));
  pick("##counter", look.counter, static_cast<Counter>(kPixelCounterCount - 1));
  tip(meaning_of(look.counter));
  ImGui::SameLine();
  int top = static_cast<int>(look.top.value_or(0));
  ImGui::SetNextItemWidth(em(6));
  if (ImGui::DragInt("##top", &top, 0.2F, 0, 1'000'000, top == 0 ? "top: auto" : "top: %d",
                     ImGuiSliderFlags_AlwaysClamp))
    look.top = top > 0 ? std::optional<std::uint32_t>(top) : std::nullopt;
  tip("The count that gets the hottest colour. Drag to fix it, so that an edit does not move the "
      "scale.");
  ImGui::SameLine();
  ImGui::Checkbox("Overlay", &look.overlay);
  ImGui::SameLine();
}

}  // namespace

void viewport(Ui& ui) {
  const glm::vec2 corner = vec(ImGui::GetWindowPos());
  const glm::vec2 room = glm::max(vec(ImGui::GetWindowSize()), 1.0F);
  ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + room), kBackdrop);
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::InvisibleButton("picture", im(room),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const Shown* shown = ui.shown();
  if (shown != nullptr) {
    picture(ui, corner, room);
  } else if (!ui.status.activity.empty()) {
    plate(ui.status.activity + "…", corner + room / 2.0F, {0.5F, 0.5F}, room.x);
  }
  glm::vec2 at = corner + 4.0F;
  const std::string kept = shown != nullptr ? "\nThis is the last good frame." : "";
  for (const std::string* error : {&ui.status.load_error, &ui.status.draw_error}) {
    if (!error->empty()) at.y += plate(*error + kept, at, {0, 0}, room.x - 8, kErrorGround);
  }
  if (shown == nullptr) return;
  if (const std::optional<std::string>& refusal = shown->display->refusal)
    at.y +=
        plate("Showing compute: " + *refusal, at, {0, 0}, room.x - 8, IM_COL32(112, 74, 12, 255));
  for (const std::string& note : shown->display->notes) at.y += plate(note, at, {0, 0}, room.x - 8);
}

void legend(Ui& ui) {
  Look& look = ui.request.look;
  if (look.channel == Channel::Heatmap) heatmap_options(look);
  if (look.source == Source::Split) {
    ImGui::SetNextItemWidth(em(8));
    ImGui::SliderFloat("##split", &look.split, 0, 1, "split at %.2f", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
  }
  ImGui::AlignTextToFramePadding();
  if (ui.shown() == nullptr) return text("");
  const Chart& chart = ui.shown()->display->chart;
  if (chart.caption.empty()) {
    return wrapped_text(
        "Drag to orbit, middle-drag to pan, and scroll to zoom. Click a pixel for its history.",
        kDim);
  }
  text(chart.caption, kDim);
  const float each = ImGui::GetContentRegionAvail().x /
                     static_cast<float>(std::max<std::size_t>(chart.legend.size(), 1));
  const glm::vec2 size(std::floor(std::min(each, em(4.5F))), em(1.3F));
  for (const auto& [color, label] : chart.legend) {
    swatch(IM_COL32(color.r, color.g, color.b, 255), im(size));
    // A rough luminance, to choose a label colour that can be read on the swatch.
    const bool is_light = color.r + 3 * color.g > 480;
    const glm::vec2 at =
        vec(ImGui::GetItemRectMin()) + (size - vec(ImGui::CalcTextSize(label.c_str()))) / 2.0F;
    ImGui::GetWindowDrawList()->AddText(im(glm::floor(at)),
                                        is_light ? IM_COL32_BLACK : IM_COL32_WHITE, label.c_str());
    ImGui::SameLine(0, 0);
  }
}

}  // namespace impasto::viewer
