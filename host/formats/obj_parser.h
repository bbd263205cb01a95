// Reads an OBJ file's statements into vertex lists and faces.
//
// The parser is Impasto's own because no library in Debian reports a bad line. assimp and
// tinyobjloader both pass silently over a missing or misspelt number, a decimal comma, or a keyword
// in capitals, and so load a different model from the one in the file.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "impasto/mesh.h"
#include "wavefront_lines.h"

namespace impasto {

/// The name of a material or library, with the location of the statement that gave it.
struct ObjName {
  std::string name;
  SourceLocation where;
};

/// Indices into the file's three lists. They count from 1, and 0 means that the corner has none.
struct ObjCorner {
  std::uint32_t position = 0, uv = 0, normal = 0;
};

/// The polygons, lines or points of one object or group that have one material.
struct ObjPart {
  std::string object;  ///< The name in the last `o` or `g` statement.
  std::string group;   ///< That in the last `g`.
  ObjName material;    ///< `where` is empty if it has none.
  std::vector<ObjCorner> corners;
  std::vector<std::uint32_t> face_sizes;  ///< How many of `corners` each face takes, in turn.
};

struct ObjFile {
  std::vector<glm::vec3> positions, normals;
  std::vector<glm::vec2> uvs;
  std::vector<glm::vec3> colors;  ///< One for each position, or none.
  std::vector<ObjPart> parts;
  std::vector<ObjName> libraries;
};

/// Every index in the result is within its list. Throws `Error` with the line.
ObjFile parse_obj(WavefrontLines& lines, Diagnostics& diagnostics);

}  // namespace impasto
