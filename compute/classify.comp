// Classify: queue each cell of pixels for the materials that are visible in it.
//
// Reads     winners; the queue of touched tiles, unless every tile is to be read
// Writes    one queue of cells for each material
// Overflow  None: each queue has room for every cell of the band.
#include "common.glsl"
#include "coverage.glsl"
#include "tiles.glsl"

const ivec2 kCellsInTile = kTileSize / kCellSize;
layout(local_size_x = kCellsInTile.x * kCellsInTile.y) in;

void main() {
  p = dispatch;
  Grid tiles = grid_over(ivec4(p.x0, p.y0, p.x1 - 1u, p.y1 - 1u), kTileSize, true);
  ivec2 tile = (p.flags & kFlagAllTiles) != 0u ? cell_origin(tiles, int(gl_WorkGroupID.x), kTileSize)
                                               : unpack_pixel(scratch_word(p.queue + gl_WorkGroupID.x));
  ivec2 cell = tile + place_in_group(kCellsInTile.x) * kCellSize;
  uint materials = 0u;
  for (int y = 0; y < kCellSize.y; ++y) {
    for (int x = 0; x < kCellSize.x; x += 4) {
      uvec4 row = imageLoad(scratch_rows, int((p.winners + pixel_index(cell + ivec2(x, y))) / 4u));
      uvec4 bits = min(row, 1u) << (row & ((1u << kMaterialBits) - 1u));
      materials |= bits.x | bits.y | bits.z | bits.w;
    }
  }
  if (materials == 0u) return;
  DO {
    uint material = take_lowest(materials);
    uint place = atomicAdd(status[p.status + kStatusWords + material * kQueueWords], 1u);
    scratch[p.pool + material * p.capacity + place] = pack_pixel(cell);
  } WHILE(materials != 0u);
}
