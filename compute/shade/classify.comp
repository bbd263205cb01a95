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

// A bit for each material that is seen in the cell, at its pixels' sample `s`.
uint materials_in(ivec2 cell, int s) {
  uint materials = 0u, plane = args.winners + uint(s) * args.chunk.band_pixels;
  for (int y = 0; y < kCellSize.y; ++y) {
    for (int x = 0; x < kCellSize.x; x += 4) {
      uvec4 row = imageLoad(scratch_rows, int((plane + pixel_index(cell + ivec2(x, y))) / 4u));
      uvec4 bits = min(row, 1u) << (row & ((1u << kMaterialBits) - 1u));  // No winner, no bit.
      materials |= bits.x | bits.y | bits.z | bits.w;
    }
  }
  return materials;
}

void main() {
  load_arguments();
  Grid tiles = grid_over(chunk_box(), kTileSize, true);
  ivec2 tile = args.all_tiles != 0u ? cell_origin(tiles, int(gl_WorkGroupID.x), kTileSize)
                                               : unpack_pixel(scratch_word(args.touched_tiles + gl_WorkGroupID.x));
  ivec2 cell = tile + place_in_group(kCellsInTile.x) * kCellSize;
  uint materials = 0u;
#define FIND_MATERIALS(cell, s) materials |= materials_in(cell, s)
  EACH_SAMPLE(FIND_MATERIALS, cell);
  if (materials == 0u) return;
  DO {
    uint material = take_lowest(materials);
    uint place = atomicAdd(status[work.status + kStatusWords + material * kQueueWords], 1u);
    scratch[args.cells.first + material * args.cells.capacity + place] = pack_pixel(cell);
  } WHILE(materials != 0u);
}
