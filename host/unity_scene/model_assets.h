// Imports a model as Unity does: into a prefab, meshes and materials, each with its id.
#pragma once

#include <variant>

#include "assets.h"
#include "mesh_asset.h"

namespace impasto {

struct ModelAsset {
  explicit ModelAsset(const std::filesystem::path& file) : prefab(file) {}

  SerializedFile prefab;
  std::map<std::int64_t, MeshAsset> meshes;
  std::map<std::int64_t, ModelMaterial> materials;
};

class ModelAssets {
 public:
  explicit ModelAssets(Assets& assets) : assets_(assets) {}

  /// Imports each file once. Throws `Error`, also for a kind of model that Impasto does not read.
  const ModelAsset& get(const std::filesystem::path& file, const SourceLocation& named_at);

 private:
  Assets& assets_;
  std::map<std::filesystem::path, std::variant<std::unique_ptr<ModelAsset>, Error>> known_;
};

}  // namespace impasto
