// Answers the window's requests, and caches the results so that only what a change makes stale is
// drawn again. It needs no window.
#pragma once

#include "document.h"
#include "drawing.h"
#include "pacer.h"
#include "viewer.h"

namespace impasto::viewer {

enum class Export : std::uint8_t { Picture, Scene };

/// Use it from the thread that made its renderer. All but `reload` need a loaded document, and
/// all throw `Error`.
class ViewModel {
 public:
  ViewModel(Options options, Renderer& renderer);

  const Document& document() const { return document_; }
  /// If it fails, the earlier scene stays, and can still be shown.
  void reload();

  /// Draws what the request asks for: the picture and the counts.
  Shown show(const Request& request);
  /// Adds the pixel's history, and the totals without the edits. Does nothing to a draft.
  void annotate(Shown& shown);
  /// Exports to a file whose name is not taken, and gives its path. A picture is always at full
  /// size.
  std::filesystem::path save(Export what, Request request);

 private:
  /// The current setup's frame at one size, with what has been drawn of it.
  struct SizedFrame {
    Drawing whole;
    Diagnostics findings;
    std::shared_ptr<const Figures> figures;
    std::optional<std::size_t> last_draw;
    std::optional<Drawing> part;  ///< `whole` cut off after `last_draw`, if that is set.
    std::optional<Look> look;     ///< What `display` was made for.
    std::shared_ptr<const Display> display;
    std::shared_ptr<const History> history;
  };

  const EditedScene& apply_setup(const Setup& setup);
  SizedFrame& at_size(int divisor);
  /// The whole frame, or its part up to `last_draw`.
  static Drawing& drawing(SizedFrame& sized, std::optional<std::size_t> last_draw);

  Options options_;
  Renderer& renderer_;
  Document document_;
  Pacer pacer_;
  bool broken_ = false;  ///< The last reload failed.
  Setup setup_;
  std::optional<EditedScene> current_;      ///< The scene with `setup_` applied.
  std::map<int, SizedFrame> sized_frames_;  ///< By divisor, so the finest is first.
  /// The totals without edits, and the camera and time that they are for.
  std::optional<std::pair<Setup, Totals>> unedited_;
};

}  // namespace impasto::viewer
