// The calls to the assimp library that the OBJ and FBX readers share.
#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "impasto/error.h"
#include "impasto/mesh.h"

namespace impasto {

/// Parses a file's bytes into a scene, which `importer` owns. Each mesh has only points, only lines
/// or only triangles. `format` is a file extension, without the dot.
const aiScene& import_scene(Assimp::Importer& importer, std::string_view bytes, const char* format,
                            const SourceLocation& where, Diagnostics& diagnostics);

/// Converts a mesh to Unity's conventions and joins its equal vertices. Triangles get any normals
/// that they lack.
Mesh import_mesh(const aiMesh& source, const SourceLocation& where);

}  // namespace impasto
