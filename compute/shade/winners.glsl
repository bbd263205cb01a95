// The visibility buffer of a run whose shading is deferred. It holds a winner for each pixel: the
// triangle that is seen there, and its material. layout.h gives the bits.

// The highest rank wins a depth tie, so ranks run backwards when the earliest triangle must win.
// This turns slot + 1 into a rank and, being its own inverse, a rank back into slot + 1.
uint flip_if_first_wins(uint value) { return args.chunk.first_wins != 0u ? kMaxSlots + 1u - value : value; }

uint make_winner(uint slot, uint raster) {
  return flip_if_first_wins(slot + 1u) << kMaterialBits | raster >> kMaterialShift;
}
uint winner_slot(uint winner) { return flip_if_first_wins(winner >> kMaterialBits) - 1u; }
uint winner_material(uint winner) { return winner & ((1u << kMaterialBits) - 1u); }
