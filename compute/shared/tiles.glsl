// The sizes of a block, which one invocation merges; a tile, which one work group merges; and a cell,
// which one work group shades.

const ivec2 kBlockSize = ivec2(BLOCK_WIDTH, BLOCK_HEIGHT);
const ivec2 kTileSize = kBlockSize * ivec2(BLOCKS_X, BLOCKS_Y);
const ivec2 kCellSize = 2 * ivec2(QUADS_X, QUADS_Y);

// Work groups are one row, since llvmpipe fills its vector lanes along x alone.
ivec2 place_in_group(int columns) {
  return ivec2(gl_LocalInvocationID.x % uint(columns), gl_LocalInvocationID.x / uint(columns));
}
