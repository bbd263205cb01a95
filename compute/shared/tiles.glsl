// The sizes, in pixels, of a block, which one invocation merges; a tile, which one work group
// merges; and a cell, which one work group of shade.comp shades.

const ivec2 kBlockSize = ivec2(BLOCK_WIDTH, BLOCK_HEIGHT);
const ivec2 kTileSize = kBlockSize * ivec2(BLOCKS_X, BLOCKS_Y);
const ivec2 kCellSize = 2 * ivec2(QUADS_X, QUADS_Y);

// The invocation's column and row, with its group seen as a grid. Work groups are declared as one
// row, since llvmpipe fills its vector lanes along x alone.
ivec2 place_in_group(int columns) {
  return ivec2(gl_LocalInvocationID.x % uint(columns), gl_LocalInvocationID.x / uint(columns));
}
