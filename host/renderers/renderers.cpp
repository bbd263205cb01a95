#include "renderers.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "fail.h"

namespace impasto {

extern const RendererKind kParticleRenderer, kLineRenderer, kTilemapRenderer, kCanvasRenderer,
    kMeshRenderer;

namespace {

// An object goes to the first kind that accepts it. The last kind accepts every object.
const std::array kRendererKinds = {&kParticleRenderer, &kLineRenderer, &kTilemapRenderer,
                                   &kCanvasRenderer, &kMeshRenderer};

bool is_shown(const Object& object, const Viewpoint& viewpoint) {
  if (object.canvas ? object.canvas->camera != viewpoint.index || !viewpoint.placed
                    : !viewpoint.index)
    return false;
  if ((viewpoint.culling_mask >> (object.layer & 31) & 1) == 0) return false;
  if (!object.lod || !viewpoint.placed) return true;
  const float share = object.lod->size / viewpoint.height_at(glm::distance(
                                             object.lod->center, viewpoint.camera.position));
  return share >= object.lod->least && (share < object.lod->most || std::isinf(object.lod->most));
}

}  // namespace

const RendererKind& renderer_of(const Object& object) {
  return **std::ranges::find_if(kRendererKinds,
                                [&](const RendererKind* kind) { return kind->accepts(object); });
}

std::vector<DrawItem> collect_draw_items(const Scene& scene, const Viewpoint& viewpoint,
                                         ObjectFailures* failures) {
  std::map<const Mesh*, Bounds> mesh_bounds;  // Many objects may share a large mesh.
  std::vector<DrawItem> items;
  for (const Object& object : scene.objects) {
    if (!is_shown(object, viewpoint)) continue;
    const std::size_t first = items.size();
    const auto instance = static_cast<std::uint32_t>(&object - scene.objects.data());
    try {
      renderer_of(object).add_items(object, scene, viewpoint, items);
    } catch (const Error& error) {
      items.resize(first);
      if (failures != nullptr) (*failures)[instance] = error.diagnostic().message;
    }
    const std::span<DrawItem> own = std::span(items).subspan(first);

    Bounds bounds;
    for (const DrawItem& item : own) {
      if (!item.mesh || item.material >= scene.materials.size())
        fail({}, fmt::format("'{}' lacks a mesh or a material", object.name), "object");
      const auto [entry, is_new] = mesh_bounds.try_emplace(item.mesh.get());
      if (is_new) entry->second = bounds_of(*item.mesh);
      if (!object.instances || object.instances->list.empty()) {
        bounds.add(entry->second, item.transform);
        continue;
      }
      for (const Instance& copy : object.instances->list)
        bounds.add(entry->second, copy.transform * item.transform);
    }
    if (const auto& box = object.bounds)
      bounds = {box->center - box->size / 2.0F, box->center + box->size / 2.0F};

    for (DrawItem& item : own) {
      item.object = &object;
      item.instance = instance;
      item.bounds = bounds;
      if (item.submesh == nullptr && !object.submeshes.empty())
        item.submesh = object.submeshes.data();
      if (object.tilemap && viewpoint.placed)  // Each of its parts is culled by itself.
        (item.bounds = {}).add(mesh_bounds[item.mesh.get()], item.transform);
    }
  }
  return items;
}

}  // namespace impasto
