// A mesh as Unity holds it: submeshes, and what skins and blend shapes need.
#pragma once

#include "field.h"
#include "skinning.h"

namespace impasto {

struct MeshAsset {
  std::vector<std::shared_ptr<const Mesh>> submeshes;
  std::vector<Rig> rigs;  ///< One for each submesh, or none.
  std::vector<glm::mat4> bind_poses;
  /// The bones' names, for a mesh from a model, whose order of bones need not be Unity's. Else
  /// empty.
  std::vector<std::string> bones;
  std::vector<std::string> approximate;  ///< Why it may differ from Unity's.
};

/// Reads a Mesh object that is saved as text. Throws `Error`.
MeshAsset read_mesh_asset(const Field& fields);

/// All the asset's triangles as one mesh.
std::shared_ptr<const Mesh> triangles_of(const MeshAsset& asset);

}  // namespace impasto
