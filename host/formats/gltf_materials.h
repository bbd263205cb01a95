// Converts glTF materials, and works out which UV sets their textures need from a mesh.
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

/// The coordinates to put in each of a mesh's UV streams. A stream that is not listed keeps the
/// file's set of the same number.
using GltfUvLayout = std::map<Attribute, GltfCoordinates>;

struct GltfMaterial {
  ModelMaterial material;
  GltfUvLayout uvs;
};

/// The file's materials in order, followed by a default for primitives that have none.
std::vector<GltfMaterial> gltf_materials(const GltfDocument& document);

}  // namespace impasto
