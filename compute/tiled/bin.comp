// Bin: mark the triangles that may touch each tile.
//
// Reads     records
// Writes    tile masks, the queue of touched tiles
// Order     A triangle's bit is its place in the chunk, so the order of threads cannot matter.
// Overflow  None: every tile has a bit for every slot, and a place in the queue. Work past its
//           bound is left undone, and the host splits the chunk.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/coverage.glsl"
#include "shared/tiles.glsl"
#include "tiled/tile_masks.glsl"

const uint kStepsToMark = 200u;  // Mostly for its atomics.

// Sets a slot's bit in a tile's mask. Whoever sets a word's first bit also marks the level above,
// and whoever sets the top word's first bit queues the tile, so each tile is queued once.
void mark(ivec2 tile, uint bit) {
  TileMask mask = tile_mask(tile);
  if (atomicOr(scratch[mask.leaves + (bit >> 5) * mask.step], 1u << (bit & 31u)) != 0u) return;
  if (atomicOr(scratch[mask.middles + (bit >> 10) * mask.step], 1u << (bit >> 5 & 31u)) != 0u) return;
  if (atomicOr(scratch[mask.top], 1u << (bit >> 10)) != 0u) return;
  scratch[args.touched_tiles + atomicAdd(status[work.status + kStatusQueue], 1u)] = pack_pixel(tile);
}

void main() {
  load_arguments();
  // `args.lanes` invocations share a triangle, and take the tiles in its bounds in turn.
  uint bit = gl_GlobalInvocationID.x >> findLSB(args.lanes);
  if (bit >= args.chunk.slots || !start_work()) return;
  uint record = args.chunk.first_slot + bit;
  DO {
    uvec4 links = record_row(record, kRecordLinks);
    Shape shape = load_shape(record, links);
    Grid grid = grid_over(bounds(shape), kTileSize, true);
    int cells = links.z == kDead ? 0 : grid.cells;
    int cell = int(gl_GlobalInvocationID.x & (args.lanes - 1u));
    DO {
      ivec2 tile = cell_origin(grid, cell, kTileSize);
      if (cell < cells && may_touch(edges_at(shape, tile), kTileSize)) mark(tile, bit);
      cell += int(args.lanes);
      spend(kStepsToMark);
    } WHILE(go_on_if(cell < cells));
    record = links.w;
  } WHILE(record != 0u);
  report_if_cut_short();
}
