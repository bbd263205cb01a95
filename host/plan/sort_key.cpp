#include "sort_key.h"

#include <climits>

#include "impasto/label.h"

namespace impasto {

bool is_transparent(const DrawItem& item, int queue) {
  return queue > kLastOpaqueQueue || item.object->content == Content::Graphic;
}

SortKey sort_key_of(const DrawItem& item, int queue, const Camera& camera, const SortRule& rule) {
  constexpr int kTransparentQueue = 3000;
  const Object& object = *item.object;
  SortKey key{rule.all_transparent || is_transparent(item, queue),
              {object.sorting_layer, object.sorting_order},
              queue};
  glm::vec3 point = item.sort_point.value_or(object.sort_point.value_or(item.bounds.centre()));
  float fudge = object.sorting_fudge;
  if (const SortingGroup* group = object.group.get()) {
    key = {
        key.transparent,    group->order, key.transparent ? kTransparentQueue : queue, 0, group->id,
        item.submesh->rank, queue};
    if (!object.canvas) point = group->position;
    fudge = 0;
  } else if (item.submesh != nullptr && item.submesh->after) {
    return {true, *item.submesh->after, INT_MAX};
  }

  const glm::dvec3 offset = glm::dvec3(point) - glm::dvec3(camera.position);
  const double depth = glm::dot(offset, glm::dvec3(camera.forward));
  if (key.transparent) {
    const bool along_view =
        camera.transparent_sort == TransparentSort::Orthographic ||
        (camera.transparent_sort == TransparentSort::Default && camera.orthographic_size);
    key.distance = -(fudge + (rule.axis    ? glm::dot(offset, glm::dvec3(*rule.axis))
                              : along_view ? depth
                                           : glm::length(offset)));
  } else if (camera.opaque_sort == OpaqueSort::FrontToBack) {
    key.distance = depth;
  }
  return key;
}

}  // namespace impasto
