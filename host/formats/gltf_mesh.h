// Converts one glTF primitive to a `Mesh`, with morph targets and skinning applied on the CPU.
#pragma once

#include <span>

#include "gltf_materials.h"

namespace impasto {

struct Deformation {
  std::span<const float> weights;     ///< Of the morph targets.
  std::span<const glm::mat4> joints;  ///< From bind pose to world; empty without a skin.
};

/// The number of triangles, lines or points, from the accessors' counts and without reading any
/// data. Fails past the limit for a mesh.
std::size_t primitives_in(const GltfDocument& document, const tinygltf::Primitive& primitive);

/// The primitive in Unity's conventions. It has no indices if it has no triangle, line or point.
Mesh gltf_mesh(const GltfDocument& document, const tinygltf::Primitive& primitive,
               const GltfUvLayout& uvs, const Deformation& deformation);

}  // namespace impasto
