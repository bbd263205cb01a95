// A copy of an image's .meta file, with custom outlines for its sprites.
#pragma once

#include "impasto/trim.h"

namespace impasto {

/// The meshes are all of one texture. Every other line stays as it was. Nothing if the texture has
/// no .meta file that imports it as sprites. Throws `Error`.
std::optional<std::string> meta_with_outlines(std::span<const TrimmedMesh* const> meshes);

}  // namespace impasto
