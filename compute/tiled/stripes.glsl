// Most of a tile's small triangles miss any one of its blocks. The sieve lets a block pass over 32
// of them at a time, without loading a record.
//
// The screen is cut into upright and level stripes, 4 pixels wide, which are numbered from 0 to 15
// and then from 0 again. Binning gives each slot a word with a bit for each stripe that its bounds
// meet. sieve.comp transposes those, so that each leaf of the masks has a word for each stripe.

uint stripes_between(int first, int last) {
  uint stripes = (2u << clamp((last >> 2) - (first >> 2), 0, 15)) - 1u << (first >> 2 & 15);
  return (stripes | stripes >> 16) & 0xffffu;
}

uint stripes_of(ivec4 box) { return stripes_between(box.x, box.z) | stripes_between(box.y, box.w) << 16; }

// The slots of a leaf that meet both of a block's stripes.
uint slots_near(ivec2 block, uint leaf_index) {
  uvec2 words = uvec2(block >> 2 & 15) + uvec2(0u, 16u) + args.sieve + leaf_index * 32u;
  return args.sieve == 0u ? ~0u : scratch_word(words.x) & scratch_word(words.y);
}
