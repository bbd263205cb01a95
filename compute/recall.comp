// Recall: claim pixels for the small triangles, from the notes that `nearest` left of them.
//
// Reads     notes, records, the plane of best depths
// Writes    winners, by atomicMax, as `claim` does for spans
// Order     Which beaten fragments a note holds depends on the race. It always holds every one at
//           the best depth, and only those get past the test here.
#include "common.glsl"
#include "coverage.glsl"
#include "tiles.glsl"
#include "cells.glsl"
#include "depth_key.glsl"

layout(local_size_x = kGeometryLanes) in;

void main() {
  p = dispatch;
  if (gl_GlobalInvocationID.x >= p.count) return;
  uint slot = p.first + gl_GlobalInvocationID.x;
  uvec4 note = imageLoad(scratch_rows, int(note_row(slot)));
  Fragments set = Fragments(note.xy, Grid(unpack_pixel(note.z), int(note.w & 7u), 4), 0);
  vec4 plane = load_depth_plane(slot);
  uint winner = make_winner(slot, note.w);
  DO {
    uvec2 bit;
    ivec2 place = take_fragment(set, bit);
    uint pixel = pixel_index(place);
    if (bit != uvec2(0u) && scratch_word(p.masks + pixel) == DEPTH_KEY(depth_at(plane, place))) atomicMax(scratch[p.winners + pixel], winner);
  } WHILE(any_left(set));
}
