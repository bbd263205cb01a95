// Nearest: find the best depth among each pixel's fragments, for an opaque run.
//
// Reads     records or spans, stencil
// Writes    depth keys, by atomicMax; notes for the small triangles, and spans for the others.
//           With MIXED, the others are queued to be binned instead.
// Order     None is needed: a maximum is the same in any order.
// Overflow  As in make_spans.comp.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "atomic/walk_cells.glsl"
#include "atomic/notes.glsl"
#include "atomic/queue_spans.glsl"

layout(std430, binding = BUFFER_SCRATCH) writeonly buffer Notes { StoredRow notes[]; };

bool merge_fragment(uint pixel, uint key) { return atomicMax(scratch[args.depth_keys + pixel], key) <= key; }

// Leaves a slot to the tiled path, and sizes the dispatches of its part.
void queue_to_bin(uint index) {
  uint part = index >> args.large.part_shift, first = part << args.large.part_shift;
  uint block = args.large.status + part * (kStatusWords + kPartQueues * kQueueWords);
  uint place = atomicAdd(status[block + kStatusNodes + kQueueCount], 1u);
  scratch[args.large.first + first + place] = index - first;
  if (place % (kUsualGroupSize / (SOFTWARE != 0 ? 1u : kLargeLanes)) == 0u) atomicAdd(status[block + kStatusNodes], 1u);
  if (place == 0u || place == kWorthReadingDepth) status[block + (place == 0u ? kStatusAnyLarge : kStatusManyLarge)] = args.large.tile_groups;
}

void main() {
  load_arguments();
  bool from_spans = MIXED == 0 && args.from_spans != 0u;
  uint items = from_spans ? queued_spans() : args.chunk.slots;
  uint turn = 0u, noted = 0u, large = 0u;  // `large` has a bit for each turn whose triangle is.
  DO {
    uint index;
    bool lives;
    DO {
      index = item_at(turn++);
      lives = index < items && (from_spans || record_row(args.chunk.first_slot + index, kRecordLinks).z != kDead);
    } WHILE(SOFTWARE != 0 && !lives && has_turn(turn));
    if (lives) {
      bool taken = take_triangle(index, from_spans, false);
      if (!from_spans && !slot_is_small) large |= 1u << turn - 1u;
      load_state_and_depth();
      uvec2 hopeful = uvec2(0u);
      if (taken) DO {
        hopeful = merge_next_cells();
      } WHILE(cell < end);
      uint facts = state.raster & ~0u << kMaterialShift | turn - 1u << 3 | uint(grid.columns);
      if (!from_spans && hopeful != uvec2(0u)) notes[note_row(noted++)] = stored_row(uvec4(hopeful, pack_pixel(grid.origin), facts));
    }
  } WHILE(has_turn(turn));
  if (!from_spans && has_note_row(noted)) notes[note_row(noted)] = stored_row(uvec4(0u));
  if (large != 0u) DO {
#if MIXED
    queue_to_bin(item_at(take_lowest(large)));
#else
    queue_spans(item_at(take_lowest(large)));
#endif
  } WHILE(large != 0u);
  report_if_cut_short();
}
