// A set of fragments in up to four cells of 4x4 pixels, for the atomic path's opaque runs.

struct Fragments {
  uvec2 bits;  // A bit for each pixel: sixteen for each cell, row by row.
  Grid grid;
  int first;  // The number in the grid of the first of the four cells.
};

// Removes the set's first fragment, and returns its pixel and its bit. If the set is empty, the bit
// is zero and the pixel means nothing.
ivec2 take_fragment(inout Fragments set, out uvec2 bit) {
  bit = set.bits.x != 0u ? uvec2(set.bits.x & -set.bits.x, 0u) : uvec2(0u, set.bits.y & -set.bits.y);
  set.bits ^= bit;
  // A power of two's bit index is its exponent as a float, which llvmpipe finds much faster than
  // findLSB. 127 is the exponent's bias, and 95 also adds 32 for the second word.
  int index = (floatBitsToInt(float(int(bit.x | bit.y))) >> 23 & 255) - (bit.x != 0u ? 127 : 95);
  return cell_origin(set.grid, set.first + (index >> 4), ivec2(4)) + ivec2(index & 3, index >> 2 & 3);
}

bool any_left(Fragments set) { return set.bits != uvec2(0u); }
