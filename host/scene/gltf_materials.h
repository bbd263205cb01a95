#pragma once

#include "gltf_document.h"

namespace impasto {

struct GltfMaterial {
  ModelMaterial material;
  /// Where its textures find their coordinates: a set of UVs, and a transform of glTF's own UVs.
  int uv_set = 0;
  glm::mat3 uv_transform{1};
};

/// The file's materials, then the default one.
std::vector<GltfMaterial> gltf_materials(const GltfDocument& document);

}  // namespace impasto
