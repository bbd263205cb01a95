#include "renderers.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "fail.h"

namespace impasto {

extern const RendererKind kParticleRenderer, kMeshRenderer;

namespace {

// An object goes to the first kind that accepts it. The last kind accepts every object.
const std::array kRendererKinds = {&kParticleRenderer, &kMeshRenderer};

}  // namespace

const RendererKind& renderer_of(const Object& object) {
  return **std::ranges::find_if(kRendererKinds,
                                [&](const RendererKind* kind) { return kind->accepts(object); });
}

std::vector<DrawItem> collect_draw_items(const Scene& scene, const Camera& camera) {
  std::map<const Mesh*, Bounds> mesh_bounds;  // Many objects may share a large mesh.
  std::vector<DrawItem> items;
  for (const Object& object : scene.objects) {
    const std::size_t first = items.size();
    renderer_of(object).add_items(object, scene, camera, items);
    const std::span<DrawItem> own = std::span(items).subspan(first);

    Bounds bounds;
    for (const DrawItem& item : own) {
      if (!item.mesh || item.material >= scene.materials.size())
        fail({}, fmt::format("'{}' lacks a mesh or a material", object.name), "object");
      const auto [entry, is_new] = mesh_bounds.try_emplace(item.mesh.get());
      if (is_new) entry->second = bounds_of(*item.mesh);
      bounds.add(entry->second, item.transform);
    }
    if (const auto& box = object.bounds)
      bounds = {box->center - box->size / 2.0F, box->center + box->size / 2.0F};

    for (DrawItem& item : own) {
      item.object = &object;
      item.instance = static_cast<std::uint32_t>(&object - scene.objects.data());
      item.bounds = bounds;
    }
  }
  return items;
}

}  // namespace impasto
