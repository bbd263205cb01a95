// A set of fragments in up to four cells of 4x4 pixels, for the atomic path's opaque runs.

struct Fragments {
  uvec2 bits;    // Sixteen for each cell, row by row.
  Grid grid;
  int first;  // Of the grid's cells.
};

// Removes the first, and returns its pixel and its bit. There must be one for the pixel to mean anything.
ivec2 take_fragment(inout Fragments set, out uvec2 bit) {
  bit = set.bits.x != 0u ? uvec2(set.bits.x & -set.bits.x, 0u) : uvec2(0u, set.bits.y & -set.bits.y);
  set.bits ^= bit;
  // A power of two's place is its exponent, which llvmpipe finds much faster than findLSB.
  int index = (floatBitsToInt(float(int(bit.x | bit.y))) >> 23 & 255) - (bit.x != 0u ? 127 : 95);
  return cell_origin(set.grid, set.first + (index >> 4), ivec2(4)) + ivec2(index & 3, index >> 2 & 3);
}

bool any_left(Fragments set) { return set.bits != uvec2(0u); }
