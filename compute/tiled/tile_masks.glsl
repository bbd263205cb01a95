// A tile's mask has a bit for each slot of the chunk. Two further levels say which of its words are
// not zero, so that a walk skips the empty parts.

// The scratch offsets of a tile's top word, first middle word and first leaf word. Its further
// words are `step` apart: the same word of every tile lies together, so that neighbouring triangles
// mark nearby memory.
struct TileMask {
  uint top, middles, leaves, step;
};

// Masks are laid out over the dispatch's rectangle. A tile is named by its first pixel.
TileMask tile_mask(ivec2 tile) {
  uvec2 size = uvec2(kTileSize);
  uvec2 first = uvec2(args.chunk.x0, args.chunk.y0) / size;
  uvec2 place = uvec2(tile) / size - first;
  uvec2 counts = (uvec2(args.chunk.x1, args.chunk.y1) - 1u) / size - first + 1u;
  uint top = args.tile_masks + place.y * counts.x + place.x, tiles = counts.x * counts.y;
  return TileMask(top, top + tiles, top + tiles * (1u + ((args.chunk.slots + 1023u) >> 10)), tiles);
}
