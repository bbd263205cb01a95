// Far depths: find the farthest stored depth of each tile, so that binning can reject what is behind.
//
// Reads     depth
// Writes    far depths: for each tile, the complement of a depth that no visible fragment is beyond.
//           So 0 rejects nothing, and a greater word rejects more.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/tiles.glsl"

void main() {
  load_arguments();
  Grid tiles = grid_over(chunk_box(), kTileSize, true);
  int number = int(gl_GlobalInvocationID.x);
  if (number >= tiles.cells) return;
  ivec2 tile = cell_origin(tiles, number, kTileSize);
  uvec4 farthest = uvec4(0u);
  int y = 0;
  DO {
    for (int x = 0; x < kTileSize.x; x += 4)
      farthest = max(farthest, imageLoad(depth_view_rows, int(pixel_index(tile + ivec2(x, y)) / 4u)));
  } WHILE(++y < kTileSize.y);
  scratch[args.far_depths + uint(number)] = ~(max(max(farthest.x, farthest.y), max(farthest.z, farthest.w)) >> 8);
}
