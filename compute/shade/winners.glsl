// The visibility buffer of a run whose shading is deferred. It holds a winner for each pixel: the
// triangle that is seen there, and its material. layout.h gives the bits.

// Its own inverse: it turns a slot into a rank from 1 up, and a rank back into the slot.
uint flip_if_first_wins(uint value) { return args.chunk.first_wins != 0u ? kMaxSlots + 1u - value : value; }

uint make_winner(uint slot, uint raster) {
  return flip_if_first_wins(slot + 1u) << kMaterialBits | raster >> kMaterialShift;
}
uint winner_slot(uint winner) { return flip_if_first_wins(winner >> kMaterialBits) - 1u; }
uint winner_material(uint winner) { return winner & ((1u << kMaterialBits) - 1u); }
