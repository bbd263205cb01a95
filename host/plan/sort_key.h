// The order in which a camera draws its items.
#pragma once

#include <compare>

#include "draw_item.h"

namespace impasto {

/// Lower keys are drawn first, and each member outranks those below it. Items with equal keys stay
/// in the scene's order.
struct SortKey {
  bool transparent = false;  ///< All that is opaque comes before the skybox, and the rest after it.
  SortingOrder order;
  int queue = 0;
  /// Grows with distance for opaque items, which go front to back, and shrinks with it for the
  /// rest.
  double distance = 0;
  /// The members of a sorting group share all that is above, and so stay together.
  std::uint32_t group = 0, rank = 0;
  int queue_in_group = 0;

  auto operator<=>(const SortKey&) const = default;
};

/// Whether it is drawn after the skybox. A canvas is, whatever the queues of its materials.
bool is_transparent(const DrawItem& item, int queue);

/// How a camera sorts, beyond what its `Camera` says.
struct SortRule {
  std::optional<glm::vec3> axis;  ///< As `Scene::sort_axis`.
  bool all_transparent = false;   ///< Opaque items go from back to front among the others.
};

SortKey sort_key_of(const DrawItem& item, int queue, const Camera& camera, const SortRule& rule);

}  // namespace impasto
