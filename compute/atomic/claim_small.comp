// Claim small: find the pixels that small triangles win, from the notes that nearest.comp left.
//
// Reads     notes, records, the depth keys
// Writes    winners, by atomicMax, as claim.comp does for spans
// Order     Which losing fragments a note holds depends on the race. It always holds every fragment
//           at the best depth, and only those get past the test here.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/coverage.glsl"
#include "shade/winners.glsl"
#include "atomic/cells.glsl"
#include "atomic/notes.glsl"
#include "atomic/depth_key.glsl"

uvec4 note_at(uint turn) { return has_note_row(turn) ? imageLoad(scratch_rows, int(note_row(turn))) : uvec4(0u); }

void claim(uvec4 note) {
  uint slot = args.chunk.first_slot + item_at(note.w >> 3 & 255u);
  Fragments set = Fragments(note.xy, Grid(unpack_pixel(note.z), int(note.w & 7u), 4), 0);
  vec4 plane = load_depth_plane(slot);
  uint winner = make_winner(slot, note.w);
  DO {
    uvec2 bit;
    ivec2 place = take_fragment(set, bit);
    uint pixel = pixel_index(place);
    if (bit != uvec2(0u) && scratch_word(args.depth_keys + pixel) == DEPTH_KEY(depth_at(plane, place))) atomicMax(scratch[args.winners + pixel], winner);
  } WHILE(any_left(set));
}

void main() {
  load_arguments();
  uint turn = 0u;
  uvec4 note = note_at(0u);
  if (note.xy != uvec2(0u)) DO {
    claim(note);
    note = note_at(++turn);
  } WHILE(note.xy != uvec2(0u));
}
