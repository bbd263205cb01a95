// The calls to the assimp library that the OBJ and FBX readers share.
#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "model.h"

namespace impasto {

/// Parses a file's bytes into a scene, which `importer` owns. Each mesh has only points, only lines
/// or only triangles. `format` is a file extension, without the dot.
const aiScene& import_scene(Assimp::Importer& importer, std::string_view bytes, const char* format,
                            const SourceLocation& where, Diagnostics& diagnostics);

/// Converts a mesh to Unity's conventions and joins its equal vertices. Triangles get any normals
/// that they lack.
Mesh import_mesh(const aiMesh& source, const MeshImport& settings, const SourceLocation& where);

inline glm::mat4 to_glm(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2,
          m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

}  // namespace impasto
