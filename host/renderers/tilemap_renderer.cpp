// The TilemapRenderer: meshes for the chunks that the camera sees, or an item for each tile.
#include <glm/gtc/matrix_transform.hpp>

#include "culling.h"
#include "draw_item.h"
#include "tilemap.h"

namespace impasto {
namespace {

void add_tile(Mesh& mesh, const Tilemap& tilemap, const Tile& tile) {
  Mesh own = tilemap.sprites[tile.sprite].mesh;
  transform_vertices(own,
                     glm::translate(glm::mat4(1), tile.position) * tilemap.matrices[tile.matrix]);
  own[Attribute::Color].assign(own.vertex_count(), tilemap.colors[tile.color]);
  append_mesh(mesh, own);
}

void add_tiles(const Object& object, const Scene& /*scene*/, const Viewpoint& viewpoint,
               std::vector<DrawItem>& items) {
  const Tilemap& tilemap = *object.tilemap;
  if (tilemap.chunks.empty()) return;
  const Submesh* order = object.submeshes.data();
  if (!viewpoint.placed) {  // Only the bounds are wanted.
    const auto corners = std::make_shared<Mesh>();
    (*corners)[Attribute::Position] = {{tilemap.bounds.low, 1}, {tilemap.bounds.high, 1}};
    return items.push_back({corners, order->material, object.transform, order});
  }
  const Camera& camera = viewpoint.camera;
  const Volume in_view =
      Frustum(camera, viewpoint.aspect, camera.near_plane, camera.far_plane).volume();
  const auto in_world = [&](const glm::vec3& point) {
    return glm::vec3(object.transform * glm::vec4(point, 1));
  };
  for (const TileChunk& chunk : tilemap.chunks) {
    Bounds bounds;
    bounds.add(chunk.bounds, object.transform);
    if (!in_view.touches(bounds)) continue;
    std::shared_ptr<Mesh> mesh;
    for (const Tile& tile : chunk.tiles) {
      const TileSprite& sprite = tilemap.sprites[tile.sprite];
      if (!mesh || tilemap.individual || sprite.material != items.back().material) {
        mesh = std::make_shared<Mesh>();
        items.push_back({mesh, sprite.material, object.transform, order, sprite.batch,
                         in_world(tilemap.individual ? tile.position : tilemap.bounds.centre())});
      }
      add_tile(*mesh, tilemap, tile);
    }
  }
}

}  // namespace

extern const RendererKind kTilemapRenderer{
    "TilemapRenderer", [](const Object& object) { return object.tilemap != nullptr; }, add_tiles};

}  // namespace impasto
