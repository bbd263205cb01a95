// Answers the window's requests, doing again only what a change makes stale. It needs no window.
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

  /// The picture and the counts.
  Shown show(const Request& request);
  /// Adds the pixel's history, and the totals without the edits. Does nothing to a draft.
  void annotate(Shown& shown);
  /// Writes a file under a name that is not taken, and gives its path. It is never a draft.
  std::filesystem::path save(Export what, Request request);

 private:
  /// The setup's frame at one size.
  struct SizedFrame {
    Drawing whole;
    Diagnostics findings;
    std::shared_ptr<const Figures> figures;
    std::optional<std::size_t> last_draw;
    std::optional<Drawing> part;
    std::optional<DisplayOptions> look;
    std::shared_ptr<const Display> display;
    std::shared_ptr<const History> history;
  };

  const EditedScene& apply_setup(const Setup& setup);
  SizedFrame& at_size(int divisor);
  static Drawing& drawing(SizedFrame& sized, std::optional<std::size_t> last_draw);

  Options options_;
  Renderer& renderer_;
  Document document_;
  Pacer pacer_;
  bool broken_ = false;  ///< The last reload failed.
  Setup setup_;
  std::optional<EditedScene> current_;
  std::map<int, SizedFrame> sized_frames_;
  std::optional<std::pair<Setup, Totals>> unedited_;
};

}  // namespace impasto::viewer
