// Finds the patch that an invocation's point or triangle belongs to.
//
// Here the slice's second row has the first patch's row, the rows of each patch, the rows of each
// point, and the first patch's id. Then comes a row for each patch: the rows of its first point and
// first triangle, and the size that they have room for.

uint patch_row, first_point, first_triangle;
Pattern pattern;

// Returns false if the patch is culled, or its size is not the one that the host made room for.
bool load_patch() {
  uvec4 room = table(slice + kSliceOutputs + part);
  patch_row = inputs.x + part * inputs.y;
  first_point = room.x;
  first_triangle = room.y;
  uvec4 inner = imageLoad(vertex_rows, int(patch_row + kPatchInner));
  pattern = Pattern(imageLoad(vertex_rows, int(patch_row + kPatchOuter)), inner.xy);
  return inner.z == room.z && inner.z != 0u;
}
