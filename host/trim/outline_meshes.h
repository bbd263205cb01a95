// From what shows to a `TrimmedMesh`, and from that to triangles.
#pragma once

#include "impasto/trim.h"
#include "quads.h"

namespace impasto {

/// An outline is of use if it leaves less than this share of a card.
inline constexpr double kWorthACut = 0.99;

/// Throws `Error` for options that are out of range.
void validate(const TrimOptions& options);

/// The part `uv` of a texture, as the frames of a flipbook.
std::vector<Area> frames_of(const Area& uv, glm::ivec2 tiles);

/// Gives the mesh its corners and its area. Returns false if no polygon of so few fits in the quad.
bool fit_outline(std::span<const Area> parts, int vertices, TrimmedMesh& mesh);

/// Gives each a `file`, after its texture and its sprite. No two are the same in any letter case.
void name_files(std::vector<TrimmedMesh>& meshes);

/// As cutting.h takes it. Its vertices are the corners, and its triangles are clockwise.
Mesh outline_mesh(const TrimmedMesh& mesh);

/// For a message: the texture's name, and the sprite's.
std::string picture_name(const TrimmedMesh& mesh);

}  // namespace impasto
