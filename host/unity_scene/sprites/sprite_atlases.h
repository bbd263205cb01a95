// Which atlas Unity packs each sprite into. Sprites of one atlas can share a draw call.
#pragma once

#include "../project_settings.h"

namespace impasto {

struct SpriteAtlas {
  std::string name;
  std::optional<Filter> filter;  ///< In place of the sprites' own.
};

class SpriteAtlases {
 public:
  /// `user` is any file of the project.
  SpriteAtlases(const std::filesystem::path& user, const ProjectSettings& settings, Assets& assets);

  /// `importer` is the image's import settings.
  std::optional<SpriteAtlas> of(const std::filesystem::path& image, const Field& importer) const;

 private:
  void read(const std::filesystem::path& file, Assets& assets);

  bool packs_by_tag_;
  std::map<std::filesystem::path, SpriteAtlas> packed_;  ///< By image, or by folder.
};

}  // namespace impasto
