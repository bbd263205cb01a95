// The textures that an OBJ or FBX model names by path, each read once.
#pragma once

#include "model.h"

namespace impasto {

class ModelTextures {
 public:
  ModelTextures(const ModelProject& project, Diagnostics& diagnostics)
      : project_(project), diagnostics_(diagnostics) {}

  /// Exporters write paths from the artist's machine, so the file's name alone is sought too:
  /// beside the file that names it, in the usual folders, and then, as Unity does, all through the
  /// project. Sets the map's texture, with its import settings if it has any; or else the map's
  /// `problem`, with a warning.
  void find(const std::string& written, const SourceLocation& named_at, MaterialTexture& map);

 private:
  ModelProject project_;
  Diagnostics& diagnostics_;
  // The file found for each texture, by the file that names it and the path as written there.
  std::map<std::pair<std::string, std::string>, std::optional<std::filesystem::path>> places_;
  std::map<std::filesystem::path, std::shared_ptr<const Texture>> images_;
};

/// A path as a model writes it, without its folders or its extension.
std::string stem_of(const std::string& written);

/// Sets the material's alpha mode: blended if its colour's alpha is below 1, else cut out if there
/// is an `opacity` map. That map is merged into the colour map's alpha.
void apply_opacity(ModelMaterial& material, const MaterialTexture& opacity,
                   const SourceLocation& where, Diagnostics& diagnostics);

/// Gives the material a normal map from what a file calls a bump map, which may hold heights.
void apply_bump_map(ModelMaterial& material, MaterialTexture map);

}  // namespace impasto
