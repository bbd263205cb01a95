// Tiles, their masks, and the winners that deferred shading reads.

const ivec2 kBlockSize = ivec2(BLOCK_WIDTH, BLOCK_HEIGHT);
const ivec2 kTileSize = kBlockSize * ivec2(BLOCKS_X, BLOCKS_Y);
const ivec2 kCellSize = 2 * ivec2(QUADS_X, QUADS_Y);

// Work groups are one row, since llvmpipe fills its vector lanes along x alone.
ivec2 place_in_group(int columns) {
  return ivec2(gl_LocalInvocationID.x % uint(columns), gl_LocalInvocationID.x / uint(columns));
}

uint pack_pixel(ivec2 pixel) { return uint(pixel.x | pixel.y << 16); }
ivec2 unpack_pixel(uint word) { return ivec2(word & 0xffffu, word >> 16); }

// Where a tile's top word is in the scratch buffer, and its first word of each other level. The
// same word of every tile lies together, so that neighbouring triangles mark nearby memory.
struct TileMask {
  uint top, middles, leaves, step;
};

// Masks are laid out over the dispatch's rectangle. A tile is named by its first pixel.
TileMask tile_mask(ivec2 tile) {
  uvec2 size = uvec2(kTileSize);
  uvec2 first = uvec2(p.x0, p.y0) / size;
  uvec2 place = uvec2(tile) / size - first;
  uvec2 counts = (uvec2(p.x1, p.y1) - 1u) / size - first + 1u;
  uint top = p.masks + place.y * counts.x + place.x, tiles = counts.x * counts.y;
  return TileMask(top, top + tiles, top + tiles * (1u + ((p.count + 1023u) >> 10)), tiles);
}

uint take_lowest(inout uint bits) {
  uint index = uint(findLSB(bits));
  bits &= bits - 1u;
  return index;
}

// Its own inverse: it turns a slot into a rank from 1 up, and a rank back into the slot.
uint flip_if_first_wins(uint value) { return (p.flags & kFlagFirstWins) != 0u ? kMaxSlots + 1u - value : value; }

uint make_winner(uint slot, uint raster) {
  return flip_if_first_wins(slot + 1u) << kMaterialBits | raster >> kMaterialShift;
}
uint winner_slot(uint winner) { return flip_if_first_wins(winner >> kMaterialBits) - 1u; }
uint winner_material(uint winner) { return winner & ((1u << kMaterialBits) - 1u); }
