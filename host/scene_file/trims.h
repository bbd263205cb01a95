// A scene's flat pictures, and the `trim` key that draws them with an outline's mesh.
#pragma once

#include "assets.h"
#include "impasto/trim.h"
#include "quads.h"
#include "yaml_value.h"

namespace impasto {

/// A quad, a sprite, a tilemap's sprite or a system's particles.
struct Card {
  std::size_t object = 0;
  std::size_t part = 0;  ///< Among the object's submeshes, or its tilemap's sprites.
  std::size_t material = 0;
  TrimUse use = TrimUse::Quad;
  SpriteRect rect;
  glm::ivec2 tiles{1};
  double area = 1;            ///< That it is drawn with now, as a share of `rect`.
  bool is_stretched = false;  ///< Unity cannot stretch a particle's mesh, so it stays a quad.
};

std::vector<Card> cards_of(const Scene& scene);

/// An outline, and the cards that take it.
struct Trim {
  std::shared_ptr<const Mesh> outline;  ///< As in cutting.h.
  std::string texture, sprite;
  glm::ivec2 tiles{1};
  std::set<std::string> materials;  ///< Any, if it is empty.
};

/// A card keeps its own mesh if that is the smaller. Returns whether each trim names any card.
std::vector<bool> apply_trims(std::span<const Trim> trims, Scene& scene);

void read_trims(const YamlValue& list, const std::filesystem::path& folder, Assets& assets,
                Scene& scene);

/// Whether a `MaterialTexture::file` is the name of one of Unity's own, and no path.
inline bool is_built_in_texture(std::string_view file) {
  return file.starts_with("Default-") && file.find_first_of("./") == std::string_view::npos;
}

}  // namespace impasto
