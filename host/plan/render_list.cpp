#include "render_list.h"

#include <algorithm>

#include "instances.h"
#include "renderers.h"
#include "sort_key.h"

namespace impasto {

RenderList collect(const Scene& scene, const Viewpoint& viewpoint, Techniques& techniques) {
  RenderList list{viewpoint.camera, viewpoint.aspect};
  for (DrawItem& item : collect_draw_items(scene, viewpoint, &list.failures)) {
    Technique& technique = techniques.of_material(item.material);
    list.items.push_back({std::move(item), &technique});
  }
  return list;
}

void cull(RenderList& list) {
  const Camera& camera = list.camera;
  list.in_view = Frustum(camera, list.aspect, camera.near_plane, camera.far_plane).volume();
  // A canvas draws all of its graphics if any is in view.
  std::set<const SortingGroup*> seen_canvases;
  const auto is_graphic = [](const RenderItem& item) {
    return item.object->content == Content::Graphic;
  };
  for (RenderItem& item : list.items) {
    const Instances* instances = item.object->instances.get();
    item.visible = !item.mesh->indices.empty() && (instances == nullptr || instances->size() > 0) &&
                   list.in_view.touches(item.bounds) &&
                   item.object->cast_shadows != ShadowCasting::ShadowsOnly;
    if (item.visible && is_graphic(item)) seen_canvases.insert(item.object->group.get());
  }
  for (RenderItem& item : list.items)
    item.visible |= is_graphic(item) && seen_canvases.contains(item.object->group.get());
}

void batch(RenderList& list, const Scene& scene) {
  constexpr std::uint32_t kMostVertices = 300;
  const auto mode_of = [&](const RenderItem& item) {
    const Object& object = *item.object;
    if (object.batch_mode == BatchMode::Canvas) return BatchMode::Canvas;
    if (object.instances) return BatchMode::None;
    if (joins_instances(item, scene)) return BatchMode::Instanced;
    if (object.batch_mode == BatchMode::None || item.technique->tag("disablebatching") == "true")
      return BatchMode::None;
    if (object.batch_mode == BatchMode::Static) return BatchMode::Static;
    // Particles, lines and sprites are batched whatever the setting.
    const bool joins = object.effect || object.line || object.content != Content::Mesh ||
                       (scene.dynamic_batching && item.mesh->vertex_count() <= kMostVertices &&
                        glm::determinant(item.transform) > 0);
    return item.visible && joins ? BatchMode::Dynamic : BatchMode::None;
  };
  std::map<const Technique*, int> dynamic_users;
  for (RenderItem& item : list.items) {
    item.batch_mode = mode_of(item);
    if (item.batch_mode == BatchMode::Dynamic) ++dynamic_users[item.technique];
  }
  for (RenderItem& item : list.items) {
    // No built-in shader can tell, so a level's worth of static meshes is not copied for those.
    const bool moves = item.batch_mode == BatchMode::Dynamic
                           ? dynamic_users[item.technique] > 1
                           : item.batch_mode == BatchMode::Static &&
                                 !is_built_in(*item.technique->material().shader);
    if (item.object->batch_mode == BatchMode::Any && item.batch_mode != BatchMode::Instanced &&
        !item.object->instances)
      item.batch_mode = BatchMode::Any;
    if (!moves || item.transform == glm::mat4(1)) continue;
    auto moved = std::make_shared<Mesh>(*item.mesh);
    transform_vertices(*moved, item.transform);
    if (glm::determinant(item.transform) < 0) reverse_winding(*moved);
    item.mesh = moved;
    item.transform = glm::mat4(1);
  }
}

void sort(RenderList& list, const SortRule& rule) {
  std::vector<std::pair<SortKey, std::size_t>> order;
  for (const RenderItem& item : list.items)
    order.emplace_back(sort_key_of(item, item.technique->queue(), list.camera, rule), order.size());
  std::ranges::stable_sort(order, {}, &std::pair<SortKey, std::size_t>::first);
  std::vector<RenderItem> sorted;
  sorted.reserve(order.size());
  std::uint32_t rank = 0;
  for (const SortKey* last = nullptr; const auto& [key, index] : order) {
    if (last != nullptr &&
        (key.order != last->order || key.group != last->group || key.rank != last->rank ||
         (rule.axis && key.distance != last->distance)))
      ++rank;
    sorted.emplace_back(std::move(list.items[index])).sorting_rank = rank;
    last = &key;
  }
  list.items = std::move(sorted);
}

}  // namespace impasto
