// Clear masks: zero a chunk's tile masks for the next chunk, visiting only the words that are set.
//
// Reads and writes tile masks. One invocation owns each tile.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shared/tiles.glsl"
#include "tiled/tile_masks.glsl"

uint take_word(uint offset) {
  uint word = scratch[offset];
  scratch[offset] = 0u;
  return word;
}

void main() {
  load_arguments();
  TileMask first = tile_mask(ivec2(args.chunk.x0, args.chunk.y0));
  uint tile = gl_GlobalInvocationID.x;
  if (tile >= first.step) return;
  uint top = take_word(first.top + tile);
  if (top == 0u) return;
  DO {
    uint index = take_lowest(top);
    uint middle = take_word(first.middles + index * first.step + tile);
    DO {
      scratch[first.leaves + (index * 32u + take_lowest(middle)) * first.step + tile] = 0u;
    } WHILE(middle != 0u);
  } WHILE(top != 0u);
}
