// Generates smooth normals for imported meshes.
#pragma once

#include "impasto/mesh.h"

namespace impasto {

/// Gives a normal to each corner that has none, or a zero one, as Unity does by default: the mean,
/// by area and angle, of the faces at its position that are within `angle` degrees of its own. Its
/// time is linear in the mesh's size. The mesh is of triangles, and comes back with no vertex
/// shared if any normal was missing.
void add_smooth_normals(Mesh& mesh, float angle = 60);

}  // namespace impasto
