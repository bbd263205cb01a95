// Walks a tile's mask from its lowest bit, to give the tile's records in submission order.
#include "tiled/stripes.glsl"

TileMask mask;
uint top, middle, leaf;  // The bits not yet visited, at each level.
uint middle_index, leaf_index;
uint slot, next_piece;  // The slot at hand, and its next record or 0.

bool records_remain() { return (top | middle | leaf | next_piece) != 0u; }

void take_leaf() {
  if (middle == 0u) {
    middle_index = take_lowest(top);
    middle = scratch_word(mask.middles + middle_index * mask.step);
  }
  leaf_index = middle_index * 32u + take_lowest(middle);
  leaf = scratch_word(mask.leaves + leaf_index * mask.step);
#if SIEVES
  // If no slot is near the block, any will do, since it misses.
  uint near = leaf & slots_near(block, leaf_index);
  leaf = near != 0u ? near : leaf & -leaf;
#endif
}

// Returns the tile's next record in submission order: a further piece of the slot at hand, or else
// the slot of the mask's lowest remaining bit.
uint next_record() {
  if (next_piece != 0u) return next_piece;
  if (leaf == 0u) take_leaf();
  slot = args.chunk.first_slot + leaf_index * 32u + take_lowest(leaf);
  return slot;
}

// Finds the invocation's block, and starts the walk of its tile.
void start_walk() {
  ivec2 tile = unpack_pixel(scratch_word(args.touched_tiles + dealt_group()));
  block = tile + place_in_group(BLOCKS_X) * kBlockSize;
  mask = tile_mask(tile);
  top = scratch_word(mask.top);
  middle = leaf = middle_index = leaf_index = slot = next_piece = 0u;
}
