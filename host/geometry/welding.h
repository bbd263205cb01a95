// Sharing a mesh's vertices between its primitives, and undoing that. Each takes linear time.
#pragma once

#include <span>

#include "impasto/mesh.h"

namespace impasto {

/// Numbers the vertices so that two share a number exactly when they are equal in every stream.
/// Numbers count from 0 in order of first appearance. The first stream must not be empty unless all
/// are.
std::vector<std::uint32_t> number_distinct(std::span<const std::vector<glm::vec4>> streams);

/// Joins the vertices that are equal in every attribute, and no others.
void weld_vertices(Mesh& mesh);

/// Gives each corner a vertex of its own, in the order of the corners.
void unshare_vertices(Mesh& mesh);

}  // namespace impasto
