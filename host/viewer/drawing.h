// One frame, drawn in each way that it is looked at, and in none of them twice.
#pragma once

#include "shown.h"

namespace impasto::viewer {

class Drawing {
 public:
  /// `camera` is absent if the first target is seen from elsewhere, as a shadow map is.
  Drawing(Renderer& renderer, MergePath merge, Frame frame, std::optional<Camera> camera,
          bool linear);

  const Frame& frame() const { return frame_; }
  /// The frame as it stands after that draw, with the draw's own target as the first.
  Drawing until(std::size_t last) const;

  /// By the compute backend, with every counter. This and those below throw `Error`.
  std::shared_ptr<const Capture> counted();
  /// Ignores `look.last_draw`.
  Display display(const DisplayOptions& look);
  History history(glm::ivec2 pixel);

 private:
  const Capture& matched();
  std::shared_ptr<const Capture> native(bool with_counts);
  Chart chart_of(const Capture& capture, const DisplayOptions& look) const;
  Display sort_errors();
  Display with_native(const DisplayOptions& look);
  /// By draw: whether the pixel may depend on it.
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
