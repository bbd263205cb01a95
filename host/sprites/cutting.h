// Puts an outline's triangles in the place of a quad's, or of a sprite's own.
//
// An outline is a mesh of which only the indices and the first UVs count, as shares of the picture.
// The old vertices stay, unused, so that bounds, and with them the order and the camera, do not
// move.
#pragma once

#include <optional>

#include "quads.h"

namespace impasto {

/// The area of the mesh's triangles in its first UVs.
double uv_area(const Mesh& mesh);

/// Whether every attribute is an affine function of the UVs, with no two triangles over one
/// another.
bool is_card(const Mesh& mesh);

/// `card` must be one, and shows the part `rect` of its texture.
Mesh cut_card(Mesh card, const Area& rect, const Mesh& outline);

/// For quads of four vertices each, in the order of `add_quad`, whose UVs may be mirrored.
Mesh cut_quads(Mesh quads, const Mesh& outline);

}  // namespace impasto
