// The meshes and materials that a scene's references name, each loaded when first named.
#pragma once

#include <unordered_map>

#include "model_assets.h"

namespace impasto {

/// What a renderer sets over its material.
struct MaterialChanges {
  std::optional<MaterialTexture> main_texture;
  /// Names the atlas that Unity would have in the place of `main_texture`, if any.
  std::string atlas;
  std::map<std::string, glm::vec4> values;
  std::set<std::string> keywords;
  std::optional<StencilState> stencil;

  void set(const char* name, float value) { values[name] = {value, 0, 0, 0}; }
};

class Resources {
 public:
  /// Materials are added to `materials`.
  Resources(Assets& assets, std::vector<Material>& materials)
      : assets_(assets), models_(assets), materials_(materials) {}

  Assets& assets() { return assets_; }
  ModelAssets& models() { return models_; }

  /// Null for a null reference. Throws `Error`.
  const MeshAsset* mesh(const Field& reference);
  /// The material's index. One that cannot be loaded has a `problem`, and a null reference gives
  /// Unity's magenta.
  std::size_t material(const Field& reference);
  /// Like `material`, but the chosen shader of `--shader` does not replace its own.
  std::size_t fixed_material(const Field& reference) { return add(reference, false); }
  /// A material of that name, with a built-in shader and its defaults.
  std::size_t built_in(const std::string& name, const std::string& shader);
  /// A submesh with no mesh yet, whose material is `base` with the changes. Equal changes give the
  /// same material, and the same `batch`.
  Submesh changed(std::size_t base, const MaterialChanges& changes);

 private:
  MeshAsset load_mesh(const Field& reference);
  Material load_material(const Field& reference);
  std::size_t add(const Field& reference, bool overridable);

  Assets& assets_;
  ModelAssets models_;
  std::vector<Material>& materials_;
  // Both are by `key_of` the reference.
  std::unordered_map<std::string, std::variant<MeshAsset, Error>> meshes_;
  std::unordered_map<std::string, std::size_t> material_indices_;
  std::unordered_map<std::string, std::size_t> changed_, batches_;  // By what was changed.
};

}  // namespace impasto
