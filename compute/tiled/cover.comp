// Cover: list the pixels that each draw covers, for a report to show where the draw is.
//
// Reads     the queue of touched tiles, tile masks, records
// Writes    the log: a row for each draw in each block, of the block, the draw and its pixels' bits
// Order     A draw's triangles are neighbours in the mask, so one row takes all of them.
// Overflow  Writes nothing past the log's capacity, and flags it.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/coverage.glsl"
#include "shared/tiles.glsl"
#include "tiled/tile_masks.glsl"
ivec2 block;
#include "tiled/walk_mask.glsl"

layout(std430, binding = BUFFER_NODES) restrict writeonly buffer Log { StoredRow log_rows[]; };

void log_block(uint draw, uint pixels) {
  if (pixels == 0u) return;
  uint place = atomicAdd(status[args.fragment_log.status], 1u);
  if (place < args.fragment_log.capacity) log_rows[place] = stored_row(uvec4(pack_pixel(block), draw, pixels, 0u));
  else status[args.fragment_log.status + 1u] = 1u;
}

void main() {
  load_arguments();
  if (!start_work()) return;
  start_walk();
  uint in_chunk = 0u, draw = 0u, pixels = 0u;
  for (int i = 0; i < 16; ++i) in_chunk |= in_rect(block + ivec2(i & 3, i >> 2)) ? 1u << i : 0u;
  DO {
    uint record = next_record();
    uvec4 links = record_row(record, kRecordLinks);
    next_piece = links.w;
    if (links.z >> kOwnerDrawShift != draw) {
      log_block(draw, pixels & in_chunk);
      pixels = 0u;
    }
    draw = links.z >> kOwnerDrawShift;
    Edges edges = edges_at(load_shape(record, links), block);
    for (int i = 0; i < 16; ++i) pixels |= covers(edges, ivec2(i & 3, i >> 2)) ? 1u << i : 0u;
    spend(kBlockPixels * kStepsToRasterize);
  } WHILE(go_on_if(records_remain()));
  log_block(draw, pixels & in_chunk);
  report_if_cut_short();
}
