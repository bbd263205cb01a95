// Order tiles: write the queue of touched tiles anew, row by row. Neighbours share records and lines
// of memory, so a CPU's caches serve them far better in that order than in the one of binning.
//
// Reads     tile masks
// Writes    the queue of touched tiles, whose length stays the same
// Order     Only speed depends on it. The first work group does it all.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/tiles.glsl"

void main() {
  load_arguments();
  const uint kWorthOrdering = 256u;
  Grid tiles = grid_over(chunk_box(), kTileSize, true);
  if (status[work.status + kStatusQueue] < kWorthOrdering || gl_WorkGroupID.x != 0u) return;
  int number = int(gl_LocalInvocationID.x);
  DO {
    if (number < tiles.cells && scratch_word(args.tile_masks + uint(number)) != 0u)
      scratch[args.touched_tiles + atomicAdd(status[work.status + kStatusOrdered], 1u)] = pack_pixel(cell_origin(tiles, number, kTileSize));
    number += GROUP_SIZE;
  } WHILE(number < tiles.cells);
}
