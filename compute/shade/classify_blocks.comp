// Classify blocks: queue each block of 4x4 pixels for the materials that are visible in it.
//
// Reads     winners
// Writes    one queue of blocks for each material
// Overflow  None: each queue has room for every block of the chunk's tiles.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "shade/block_queues.glsl"

void main() {
  load_arguments();
  Grid blocks = grid_over(chunk_box(), ivec2(4), true);
  if (int(gl_GlobalInvocationID.x) >= blocks.cells) return;
  ivec2 block = cell_origin(blocks, int(gl_GlobalInvocationID.x), ivec2(4));
  uint materials = 0u;
  for (int y = 0; y < 4; ++y)
    materials |= materials_of(imageLoad(scratch_rows, int((args.winners + pixel_index(block + ivec2(0, y))) / 4u)));
  queue_block(block, materials);
}
