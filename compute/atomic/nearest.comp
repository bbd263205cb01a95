// Nearest: find the best depth among each pixel's fragments, for an opaque run.
//
// Reads     records or spans, stencil
// Writes    depth keys, by atomicMax; a note for each small triangle
// Order     None is needed: a maximum is the same in any order.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "atomic/walk_cells.glsl"
#include "atomic/notes.glsl"

layout(std430, binding = BUFFER_SCRATCH) writeonly buffer Notes { uvec4 notes[]; };

bool merge_fragment(uint pixel, uint key) { return atomicMax(scratch[args.depth_keys + pixel], key) <= key; }

void main() {
  load_arguments();
  bool from_spans = args.from_spans != 0u;
  if (gl_GlobalInvocationID.x >= (from_spans ? queued_spans() : args.chunk.slots)) return;
  if (!take_triangle(from_spans, false)) {
    // Every slot needs a note, since claim_small.comp reads them all.
    if (!from_spans) notes[note_row(slot)].xy = uvec2(0u);
    return;
  }
  load_state_and_depth();
  DO {
    uvec2 hopeful = merge_next_cells();
    if (!from_spans) notes[note_row(slot)] = uvec4(hopeful, pack_pixel(grid.origin), state.raster & ~7u | uint(grid.columns));
  } WHILE(cell < end);
  report_if_cut_short();
}
