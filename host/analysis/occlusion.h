// Finds the blended draws that later ones cover.
#pragma once

#include "impasto/renderer.h"

namespace impasto {

/// By draw. Each is only likely: the caller proves it by drawing the frame without that part.
struct Unseen {
  std::vector<bool> whole;   ///< All its fragments are clear, or are under solid ones.
  std::vector<bool> centre;  ///< Those of its `GraphicLabel::centre` are.
};

Unseen find_unseen(Renderer& renderer, const Frame& frame);

/// For each of the chosen draws, whether it is blended and all its fragments have an alpha of 0.
std::vector<bool> find_clear(Renderer& renderer, const Frame& frame,
                             std::span<const std::size_t> chosen);

}  // namespace impasto
