// An OBJ file's statements, checked and sorted into parts.
//
// assimp names no line in its errors, and silently skips or misreads a statement that is indented,
// in capitals, or spelled with other numbers than it expects. So it gets only this plain text, to
// triangulate.
#pragma once

#include "wavefront_lines.h"

namespace impasto {

/// A name as a statement gave it.
struct ObjName {
  std::string name;
  SourceLocation where;
};

/// The faces, lines or points of one object or group that have one material. `material.where` is
/// empty if none.
struct ObjPart {
  std::string object;
  ObjName material;
};

struct ObjText {
  std::string text;  ///< Each part is an object, named by its index.
  std::vector<ObjPart> parts;
  std::vector<ObjName> libraries;
};

ObjText read_obj_text(WavefrontLines& lines, Diagnostics& diagnostics);

}  // namespace impasto
