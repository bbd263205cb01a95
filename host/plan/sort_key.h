// The order in which a camera draws its items.
#pragma once

#include <compare>

#include "draw_item.h"

namespace impasto {

/// Lower keys are drawn first, and each member outranks those below it. Items with equal keys stay
/// in the scene's order.
struct SortKey {
  bool transparent = false;  ///< All that is opaque comes before the skybox, and the rest after it.
  int sorting_layer = 0;
  int sorting_order = 0;
  int queue = 0;
  /// Grows with distance for opaque items, which go front to back, and shrinks with it for the
  /// rest.
  double distance = 0;

  auto operator<=>(const SortKey&) const = default;
};

SortKey sort_key_of(const DrawItem& item, int queue, const Camera& camera);

}  // namespace impasto
