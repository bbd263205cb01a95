#pragma once

#include <glm/mat3x3.hpp>

#include "gltf_document.h"

namespace impasto {

/// Where a texture finds its coordinates: a set of UVs, and a transform of glTF's own UVs.
struct GltfCoordinates {
  int set = 0;
  glm::mat3 transform{1};
  bool operator==(const GltfCoordinates&) const = default;
};

/// What to put in a mesh's streams, where that is not the file's set of the same number.
using GltfUvLayout = std::map<Attribute, GltfCoordinates>;

struct GltfMaterial {
  ModelMaterial material;
  GltfUvLayout uvs;
};

/// The file's materials, then the default one.
std::vector<GltfMaterial> gltf_materials(const GltfDocument& document);

}  // namespace impasto
