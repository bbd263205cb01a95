// Claim: among the spans' fragments at the depth that passed, find each pixel's winner.
//
// Reads     spans, records, stencil, the depth keys that depth_test.comp kept
// Writes    winners, by atomicMax
// Order     A winner's rank is its place in the run, or the reverse, as the depth test breaks ties.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "atomic/walk_cells.glsl"
#include "shade/winners.glsl"

bool merge_fragment(uint pixel, uint key) {
  if (scratch_word(args.depth_keys + pixel) == key) atomicMax(scratch[args.winners + pixel], make_winner(slot, state.raster));
  return true;
}

void main() {
  load_arguments();
  if (gl_GlobalInvocationID.x >= queued_spans()) return;
  if (!take_triangle(gl_GlobalInvocationID.x, true, false)) return;
  load_state_and_depth();
  DO {
    merge_next_cells();
  } WHILE(cell < end);
  report_if_cut_short();
}
