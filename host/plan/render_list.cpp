#include "render_list.h"

#include <algorithm>

#include "renderers.h"
#include "sort_key.h"

namespace impasto {

RenderList collect(const Scene& scene, const Camera& camera, Techniques& techniques) {
  RenderList list{camera};
  for (DrawItem& item : collect_draw_items(scene, camera)) {
    Technique& technique = techniques.of_material(item.material);
    list.items.push_back({std::move(item), &technique});
  }
  return list;
}

void cull(RenderList& list, float aspect) {
  const Camera& camera = list.camera;
  list.in_view = Frustum(camera, aspect, camera.near_plane, camera.far_plane).volume();
  for (RenderItem& item : list.items)
    item.visible = !item.mesh->indices.empty() && list.in_view.touches(item.bounds);
}

void batch_dynamically(RenderList& list) {
  constexpr std::uint32_t kMostVertices = 300;
  const auto may_batch = [](const RenderItem& item) {
    return item.visible && item.mesh->vertex_count() <= kMostVertices &&
           item.technique->tag("disablebatching") != "true" && glm::determinant(item.transform) > 0;
  };
  std::map<const Technique*, int> users;
  for (const RenderItem& item : list.items) users[item.technique] += may_batch(item) ? 1 : 0;
  for (RenderItem& item : list.items) {
    if (!may_batch(item) || users[item.technique] < 2) continue;
    auto moved = std::make_shared<Mesh>(*item.mesh);
    transform_vertices(*moved, item.transform);
    item.mesh = moved;
    item.transform = glm::mat4(1);
  }
}

void sort(RenderList& list) {
  std::ranges::stable_sort(list.items, {}, [&](const RenderItem& item) {
    return sort_key_of(item, item.technique->queue(), list.camera);
  });
}

}  // namespace impasto
