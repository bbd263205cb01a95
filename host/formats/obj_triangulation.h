// Has assimp cut an OBJ file's polygons into triangles, as it does for FBX.
#pragma once

#include "assimp_import.h"
#include "obj_parser.h"

namespace impasto {

/// A scene with a mesh for each part, named by the part's index. `importer` owns it.
const aiScene& triangulate(Assimp::Importer& importer, const ObjFile& obj,
                           const SourceLocation& where, Diagnostics& diagnostics);

}  // namespace impasto
