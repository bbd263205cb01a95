#include "stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "fail.h"
#include "impasto/plan.h"
#include "particles.h"
#include "view.h"

namespace impasto {
namespace {

std::vector<Item> place_items(const Scene& scene, const Camera& camera) {
  std::map<const Mesh*, Bounds> known;
  std::vector<Item> items;
  for (const Object& object : scene.objects) {
    const auto particles = object.particles
                               ? std::make_shared<Mesh>(particle_mesh(
                                     *object.particles, object.transform, scene.time, camera))
                               : nullptr;
    const std::size_t first = items.size();
    Bounds bounds;
    for (const Submesh& submesh : object.submeshes) {
      const Item& item =
          items.emplace_back(Item{&object, nullptr, particles ? particles : submesh.mesh,
                                  particles ? glm::mat4(1) : object.transform});
      if (!item.mesh || submesh.material >= scene.materials.size())
        fail({}, fmt::format("'{}' lacks a mesh or a material", object.name), "object");
      const auto [entry, is_new] = known.try_emplace(item.mesh.get());
      if (is_new) entry->second = bounds_of(*item.mesh);
      bounds.add(entry->second, item.transform);
    }
    if (const auto& box = object.bounds)
      bounds = {box->center - box->size / 2.0F, box->center + box->size / 2.0F};
    for (Item& item : std::span(items).subspan(first)) {
      item.bounds = bounds;
      item.instance = static_cast<std::uint32_t>(&object - scene.objects.data());
    }
  }
  return items;
}

// Unity joins small meshes that share a material, and to do so moves their vertices to world space.
void batch_dynamically(std::vector<Item>& items) {
  constexpr std::uint32_t kMostVertices = 300;
  const auto may_batch = [](const Item& item) {
    return item.visible && item.mesh->vertex_count() <= kMostVertices &&
           item.technique->tag("disablebatching") != "true" && glm::determinant(item.transform) > 0;
  };
  std::map<const Technique*, int> users;
  for (const Item& item : items) users[item.technique] += may_batch(item) ? 1 : 0;
  for (Item& item : items) {
    if (!may_batch(item) || users[item.technique] < 2) continue;
    auto moved = std::make_shared<Mesh>(*item.mesh);
    transform_vertices(*moved, item.transform);
    item.mesh = moved;
    item.transform = glm::mat4(1);
  }
}

void sort_items(const Camera& camera, std::vector<Item>& items) {
  const bool along_axis =
      camera.transparent_sort == TransparentSort::Orthographic ||
      (camera.transparent_sort == TransparentSort::Default && camera.orthographic_size);
  std::ranges::stable_sort(items, {}, [&](const Item& item) {
    const glm::dvec3 offset = glm::dvec3(item.bounds.centre()) - glm::dvec3(camera.position);
    const double depth = glm::dot(offset, glm::dvec3(camera.forward));
    const double opaque_key = camera.opaque_sort == OpaqueSort::FrontToBack ? depth : 0;
    const double transparent_key = along_axis ? -depth : -glm::length(offset);
    return std::tuple(!item.opaque(), item.object->sorting_order, item.technique->queue(),
                      item.opaque() ? opaque_key : transparent_key);
  });
}

Camera place_camera(const Scene& scene) {
  if (!scene.camera.automatic) return scene.camera;
  Bounds all;  // Particles need only the camera's direction, which is known before its place.
  for (const Item& item : place_items(scene, framing({}, scene))) all.add(item.bounds);
  return framing(all, scene);
}

}  // namespace

Overview overview_of(const Scene& scene) {
  Overview overview{place_camera(scene), {}, std::vector<Sphere>(scene.objects.size())};
  overview.camera.automatic = false;
  Bounds all;
  for (const Item& item : place_items(scene, overview.camera)) {
    overview.objects[item.instance] = {item.bounds.centre(), item.bounds.radius()};
    all.add(item.bounds);
  }
  overview.bounds = {all.centre(), all.radius()};
  return overview;
}

Staging stage_scene(const Scene& scene,
                    const std::function<Technique&(std::size_t)>& technique_of) {
  Staging staging{place_camera(scene)};
  staging.items = place_items(scene, staging.camera);
  auto item = staging.items.begin();
  for (const Object& object : scene.objects) {
    for (const Submesh& submesh : object.submeshes)
      item++->technique = &technique_of(submesh.material);
  }
  const Camera& camera = staging.camera;
  staging.in_view = Frustum(camera, aspect_of(scene), camera.near_plane, camera.far_plane).volume();
  for (Item& each : staging.items)
    each.visible = !each.mesh->indices.empty() && staging.in_view.touches(each.bounds);
  if (scene.dynamic_batching) batch_dynamically(staging.items);
  sort_items(staging.camera, staging.items);
  return staging;
}

}  // namespace impasto
