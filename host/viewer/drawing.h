// Draws one frame in each way that the window asks to see it, and caches the captures so that none
// is drawn twice.
#pragma once

#include "shown.h"

namespace impasto::viewer {

class Drawing {
 public:
  /// `camera` turns depth into distance. It is absent if the frame's output is seen from elsewhere,
  /// as a shadow map is.
  Drawing(Renderer& renderer, MergePath merge, Frame frame, std::optional<Camera> camera,
          bool linear);

  const Frame& frame() const { return frame_; }
  /// The frame as it stands after draw `last`, with that draw's target as its output.
  Drawing until(std::size_t last) const;

  /// The compute backend's capture, with every counter. This and those below throw `Error`.
  std::shared_ptr<const Capture> counted();
  /// The picture that `look` asks for. It ignores `look.last_draw`; use `until` for that.
  Display display(const Look& look);
  History history(glm::ivec2 pixel);

 private:
  const Capture& matched();
  std::shared_ptr<const Capture> native(bool with_counts);
  Chart chart_of(const Capture& capture, const Look& look) const;
  Display sort_errors();
  Display with_native(const Look& look);
  /// By draw: whether the pixel's value may depend on that draw.
  std::vector<bool> draws_behind(glm::ivec2 pixel) const;

  Renderer& renderer_;
  MergePath merge_;
  Frame frame_;
  std::optional<Camera> camera_;
  bool linear_;
  std::shared_ptr<const Capture> counted_, matched_, native_;
  std::optional<SortErrors> sort_errors_;
};

}  // namespace impasto::viewer
