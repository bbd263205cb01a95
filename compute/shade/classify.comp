// Classify: queue each cell of pixels for the materials that are visible in it, so that shade.comp
// runs each material only where it is needed. A work group takes a tile, and an invocation a cell.
//
// Reads     winners; the queue of touched tiles, unless every tile is to be read
// Writes    one queue of cells for each material
// Overflow  None: each queue has room for every cell of the band.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/tiles.glsl"

const ivec2 kCellsInTile = kTileSize / kCellSize;

void main() {
  load_arguments();
  Grid tiles = grid_over(ivec4(args.chunk.x0, args.chunk.y0, args.chunk.x1 - 1u, args.chunk.y1 - 1u), kTileSize, true);
  ivec2 tile = args.all_tiles != 0u ? cell_origin(tiles, int(gl_WorkGroupID.x), kTileSize)
                                               : unpack_pixel(scratch_word(args.touched_tiles + gl_WorkGroupID.x));
  ivec2 cell = tile + place_in_group(kCellsInTile.x) * kCellSize;
  uint materials = 0u;  // A bit for each material seen in the cell.
  for (int y = 0; y < kCellSize.y; ++y) {
    for (int x = 0; x < kCellSize.x; x += 4) {
      uvec4 row = imageLoad(scratch_rows, int((args.winners + pixel_index(cell + ivec2(x, y))) / 4u));
      uvec4 bits = min(row, 1u) << (row & ((1u << kMaterialBits) - 1u));  // No winner, no bit.
      materials |= bits.x | bits.y | bits.z | bits.w;
    }
  }
  if (materials == 0u) return;
  DO {
    uint material = take_lowest(materials);
    uint place = atomicAdd(status[work.status + kStatusWords + material * kQueueWords], 1u);
    scratch[args.cell_queues + material * args.cell_capacity + place] = pack_pixel(cell);
  } WHILE(materials != 0u);
}
