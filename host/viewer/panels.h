// The parts of the window, and the state that they share. Each fills the current ImGui window.
#pragma once

#include "orbit.h"
#include "worker.h"

namespace impasto::viewer {

enum class Tab : std::uint8_t { Pixel, Messages, Keys };

struct Ui {
  Request request;  ///< Panels change this, and the worker follows.
  Status status;
  void* texture = nullptr;  ///< Holds the picture that is shown.

  std::optional<Orbit> orbit;  ///< Absent while the camera is the input's.
  bool dragged = false;        ///< The press on the picture has become a drag.
  double wheeled_at = -1;
  bool playing = false;
  glm::vec2 time_range{0, 10};

  std::optional<MaterialKey> material;
  std::optional<int> pass;  ///< Whose state is edited; absent for all of them.
  std::optional<std::uint32_t> object;
  bool show_hidden = false;
  std::map<std::pair<MaterialKey, std::string>, std::string> typed_files;

  /// These stay while newer ones are on their way, so that panels do not flicker.
  std::shared_ptr<const History> history;
  std::optional<Totals> unedited;
  std::size_t fragment = 0;      ///< In the history.
  bool select_by_pixel = false;  ///< The next history picks the material.
  std::optional<Tab> raised_tab;
  std::optional<int> scroll_to_draw;
  bool scroll_to_fragment = false;

  std::vector<Export> exports;  ///< Asked for in this frame.
  std::string news;             ///< Of the last export.
  bool news_is_bad = false, quit = false;
  bool slow = false;  ///< The worker has been at one thing for long enough to say so.

  const Shown* shown() const { return status.shown.get(); }
  float time() const { return request.setup.time.value_or(shown() != nullptr ? shown()->time : 0); }
  /// These need something shown.
  Orbit& camera();
  /// `draw` is one of those shown.
  void select(const DrawRow& draw);
  /// Moves the end of the picture by some draws. Past the last, it is the whole frame.
  void step(std::ptrdiff_t draws);
};

/// All of them, each in its place.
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
/// `drawn` is the state as it was last shown.
void state_editor(const RenderState& drawn, bool is_skybox, StateOverride& edit);
void property_editor(Ui& ui, const MaterialRow& material, MaterialEdit& edit);
void details(Ui& ui);

}  // namespace impasto::viewer
