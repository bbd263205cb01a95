// An FBX file's hierarchy as Unity imports it: a node's origin is its pivot, and the import's scale
// is in the meshes and the translations.
#pragma once

#include "assimp_import.h"

namespace impasto {

/// assimp splits a node's transform over a chain of helper nodes. This gives a helper's part, such
/// as "RotationPivot"; it is empty for a node of the file.
std::string_view helper_kind(const aiNode& node);

/// Fails past the limit of nesting, which helper nodes do not count towards.
void check_fbx_depth(int depth, const SourceLocation& where);

/// `meshes` are the scene's, from `import_mesh`. `axes` turns the file to Y up.
std::vector<ModelNode> fbx_nodes(const aiScene& scene, const std::vector<Submesh>& meshes,
                                 const glm::mat3& axes, float scale, const SourceLocation& where);

}  // namespace impasto
