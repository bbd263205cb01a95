// The sprites that a scene's references name, as Unity imports them. Each is loaded when first
// named.
#pragma once

#include <variant>

#include "sprite.h"
#include "sprite_atlases.h"

namespace impasto {

class SpriteAssets {
 public:
  SpriteAssets(const ProjectSettings& settings, Assets& assets)
      : settings_(settings), assets_(assets) {}

  /// Null for a null reference. Throws `Error`. Layout needs no mesh, so that is only made
  /// `with_mesh`.
  const Sprite* get(const Field& reference, bool with_mesh = true);

 private:
  struct Imported {
    Sprite sprite;
    Field importer;  ///< Of its image.
    Field shape;     ///< Holds its outline or its vertices, if it has either.
    bool has_mesh = false;
  };

  Imported import(const Field& reference);
  /// The entry of a sheet that has the id; absent if none has.
  Field entry_of(const Field& importer, std::int64_t id);

  const ProjectSettings& settings_;
  Assets& assets_;
  std::optional<SpriteAtlases> atlases_;
  std::map<std::pair<std::string, std::int64_t>, std::variant<Imported, Error>> sprites_;
  std::map<const Node*, std::map<std::int64_t, Field>> sheets_;  ///< By their importers.
};

}  // namespace impasto
