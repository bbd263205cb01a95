// Visits an opaque triangle's fragments for their depth alone, a cell of 4x4 pixels at a time. No
// shader runs here, so the limit on spans already bounds a dispatch's work, with no watchdog.
#include "atomic/take_triangle.glsl"
#include "atomic/cells.glsl"
#include "atomic/depth_key.glsl"

// The including kernel defines this. It returns false if the fragment is known not to win.
bool merge_fragment(uint pixel, uint key);

uint queued_spans() { return min(status[work.status + kStatusQueue + kQueueCount], args.spans.capacity); }

bool visit_fragment(ivec2 place) {
  uint pixel = pixel_index(place), key = DEPTH_KEY(depth_at(plane, place));
  if (!stencil_passes(state, imageLoad(depth_view, int(pixel)).x)) return false;
  return merge_fragment(pixel, key);
}

// Returns a bit for each pixel of the cell that the triangle covers, row by row.
uint cover_cell(ivec2 origin) {
  Edges edges = edges_at(shape, origin), other = edges_at(other_half(shape), origin);
  uint covered = 0u;
  for (int i = 0; i < 16; ++i) {
    ivec2 offset = ivec2(i & 3, i >> 2);
    covered |= covers(edges, offset) || (has_both_halves && covers(other, offset)) ? 1u << i : 0u;
  }
  // Drop the pixels beyond the chunk. Multiplying by 0x1111 repeats a mask of columns in each row.
  ivec2 room = min(ivec2(args.chunk.x1, args.chunk.y1) - origin, 4);
  return covered & ((1u << room.x) - 1u) * 0x1111u & (1u << 4 * room.y) - 1u;
}

// Merges the fragments of the next four cells at most, and returns the bits of those that may win.
// A tiny triangle covers few pixels of its cells, so coverage comes first and only those are
// visited.
uvec2 merge_next_cells() {
  int first = cell, cells = min(end - cell, 4);
  cell += 4;
  Fragments set = Fragments(uvec2(0u), grid, first);
  int i = 0;
  DO {
    uint covered = cover_cell(cell_origin(grid, first + i, ivec2(4))) << 16 * (i & 1);
    set.bits |= i < 2 ? uvec2(covered, 0u) : uvec2(0u, covered);
  } WHILE(++i < cells);
  uvec2 hopeful = uvec2(0u);
  DO {
    uvec2 bit;
    ivec2 place = take_fragment(set, bit);
    if (bit != uvec2(0u) && visit_fragment(place)) hopeful |= bit;
  } WHILE(any_left(set));
  return hopeful;
}
