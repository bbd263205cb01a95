// The tiles of a tilemap. They become meshes only when a camera sees them.
#pragma once

#include "sprite.h"

namespace impasto {

/// A sprite as a tilemap draws it.
struct TileSprite {
  Mesh mesh;                 ///< About its pivot.
  std::size_t material = 0;  ///< In `Scene::materials`.
  std::uint32_t batch = 0;   ///< As `Submesh::batch`.
  std::shared_ptr<const SpriteRect> rect;
};

struct Tile {
  glm::vec3 position{0};                            ///< Of its anchor, in the tilemap's space.
  std::uint32_t sprite = 0, matrix = 0, color = 0;  ///< In the tilemap's lists.
};

struct TileChunk {
  std::vector<Tile> tiles;  ///< In drawing order.
  Bounds bounds;            ///< In the tilemap's space.
};

struct Tilemap {
  std::vector<TileSprite> sprites;
  std::vector<glm::mat4> matrices;
  std::vector<glm::vec4> colors;  ///< In the scene's colour space.
  std::vector<TileChunk> chunks;  ///< In drawing order.
  Bounds bounds;
  /// Each tile is sorted among the scene's renderers. If not, the tilemap is sorted as one.
  bool individual = false;
};

}  // namespace impasto
