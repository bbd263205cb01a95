// Hands an invocation one item of a slice, and finds the corners of the slice's primitives.
//
// CORNERS  The corners of each primitive.
// MADE     1 when an earlier stage made the primitives, and 0 when they are the mesh's.
// INSTANCED  1 when the slice's items are those of several instances, one after another.

// The slice's row in the tables, the invocation's item, and the patch if the item is part of one.
uint slice, item, part;
uvec4 primitives, inputs;  // The slice's first two rows; layout.h gives their words.

// Finds the item that has this number in the dispatch, from its granule. Returns false if there is
// none.
bool take_item(uint number) {
  uint index = number / kGranule;
  uvec4 granule = table(args.granules.first_row + min(index, args.granules.count - 1u));
  slice = granule.x;
  item = granule.y + number % kGranule;
  part = granule.w;
  primitives = table(slice + kSlicePrimitives);
  inputs = table(slice + kSliceVertices);
  return index < args.granules.count && item < granule.z;
}

// The place in the status buffer of one of the draw's words.
uint draw_word(uint word) { return primitives.z * kDrawWords + word; }

// The rows in the vertex buffer of a primitive's corners.
uvec4 corner_rows(uint primitive) {
#if MADE
  return imageLoad(vertex_rows, int(primitives.y + primitive));
#else
  uint first_row = inputs.x;
#if INSTANCED
  uvec4 each = table(slice - 1u);
  uint instance = primitive / each.z;
  primitive -= instance * each.z;
  first_row += instance * each.y * inputs.y;
#endif
  uvec4 indexed = imageLoad(meshes, int(primitives.y + primitive)) - inputs.z;
  uvec4 in_turn = primitive * CORNERS + min(uvec4(0, 1, 2, 3), uint(CORNERS - 1));
  return first_row + (primitives.w != 0u ? in_turn : indexed) * inputs.y;
#endif
}

// In a batch that is past its bound some vertices were not shaded, so none of its primitives exists.
bool exists(uvec4 corners) { return (MADE == 0 || corners.x != kDead) && !is_past_bound(); }
