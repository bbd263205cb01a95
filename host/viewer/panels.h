// The parts of the window, and the state that they share. Each fills the current ImGui window.
#pragma once

#include "orbit.h"
#include "worker.h"

namespace impasto::viewer {

enum class Tab : std::uint8_t { Pixel, Messages, Keys };

/// The state that the panels keep from one ImGui frame to the next. It belongs to the main thread.
struct Ui {
  Request request;          ///< Panels change this, and the worker follows.
  Status status;            ///< The worker's, as of the start of this ImGui frame.
  void* texture = nullptr;  ///< Holds the picture that is shown.

  std::optional<Orbit> orbit;  ///< Absent while the camera is the input's.
  bool dragged = false;        ///< The press on the picture has become a drag.
  double wheeled_at = -1;      ///< When the wheel last turned, by `ImGui::GetTime`.
  bool playing = false;
  glm::vec2 time_range{0, 10};  ///< The ends of the time bar, in seconds.

  std::optional<MaterialKey> material;  ///< The one chosen in the inspector.
  std::optional<int> pass;              ///< The pass whose state is edited; absent for all passes.
  std::optional<std::uint32_t> object;  ///< The chosen object's index in the scene.
  bool show_hidden = false;             ///< Show `[HideInInspector]` properties too.
  /// The text in each texture's path box, by material and property.
  std::map<std::pair<MaterialKey, std::string>, std::string> typed_files;

  /// Copies of these two from `Shown`. They stay while newer ones are on their way, so that panels
  /// do not flicker.
  std::shared_ptr<const History> history;
  std::optional<Totals> unedited;
  std::size_t fragment = 0;       ///< The chosen fragment's index in `history`.
  bool select_by_pixel = false;   ///< The next history picks the material.
  std::optional<Tab> raised_tab;  ///< A tab to bring to the front, once.
  std::optional<int> scroll_to_draw;
  bool scroll_to_fragment = false;

  std::vector<Export> exports;  ///< Asked for in this frame.
  std::string news;             ///< What the status bar says of the last export.
  bool news_is_bad = false, quit = false;
  bool slow = false;  ///< The worker has been at one thing for long enough to say so.

  const Shown* shown() const { return status.shown.get(); }
  float time() const { return request.setup.time.value_or(shown() != nullptr ? shown()->time : 0); }
  /// Makes `orbit` if need be. This and the next two need `shown()` not to be null.
  Orbit& camera();
  /// Chooses the draw's material, object and pass. `draw` must be an element of the shown figures.
  void select(const DrawRow& draw);
  /// Moves the draw that the picture stops after. At the last draw, the whole frame is shown.
  void step(std::ptrdiff_t draws);
};

/// Runs every panel for one ImGui frame, each in its place.
void lay_out(Ui& ui);

void toolbar(Ui& ui);
void time_bar(Ui& ui);
/// Acts on the keys that were pressed in this frame.
void shortcuts(Ui& ui);
void keys_panel();
void viewport(Ui& ui);
void legend(Ui& ui);
void totals_panel(Ui& ui);
void draw_list(Ui& ui);
void inspector(Ui& ui);
/// `drawn` is the state as it was last shown, and gives the values that `edit` lacks.
void state_editor(const RenderState& drawn, bool is_skybox, StateOverride& edit);
void property_editor(Ui& ui, const MaterialRow& material, MaterialEdit& edit);
void details(Ui& ui);

}  // namespace impasto::viewer
