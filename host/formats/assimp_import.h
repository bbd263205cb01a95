// What the OBJ and FBX readers ask of assimp.
#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "impasto/error.h"
#include "impasto/mesh.h"

namespace impasto {

/// The file's scene. A mesh has only points, only lines, or only triangles.
/// `importer` owns it. `format` is an extension.
const aiScene& import_scene(Assimp::Importer& importer, std::string_view bytes, const char* format,
                            const SourceLocation& where, Diagnostics& diagnostics);

/// In Unity's conventions, with its equal vertices joined. Triangles get any normals that they
/// lack.
Mesh import_mesh(const aiMesh& source, const SourceLocation& where);

}  // namespace impasto
