#include "sort_key.h"

#include "impasto/label.h"

namespace impasto {

SortKey sort_key_of(const DrawItem& item, int queue, const Camera& camera) {
  SortKey key{queue > kLastOpaqueQueue, item.object->sorting_layer, item.object->sorting_order,
              queue};
  const glm::dvec3 offset = glm::dvec3(item.bounds.centre()) - glm::dvec3(camera.position);
  const double depth = glm::dot(offset, glm::dvec3(camera.forward));
  if (key.transparent) {
    const bool along_axis =
        camera.transparent_sort == TransparentSort::Orthographic ||
        (camera.transparent_sort == TransparentSort::Default && camera.orthographic_size);
    key.distance = -((along_axis ? depth : glm::length(offset)) + item.object->sorting_fudge);
  } else if (camera.opaque_sort == OpaqueSort::FrontToBack) {
    key.distance = depth;
  }
  return key;
}

}  // namespace impasto
