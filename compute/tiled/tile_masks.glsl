// A tile's mask has a bit for each slot of the chunk. Two further levels say which of its words are
// not zero, so that a walk skips the empty parts.

// The scratch offsets of a tile's top word, first middle word and first leaf word. Its further
// words are `step` apart: the same word of every tile lies together, so that neighbouring triangles
// mark nearby memory.
struct TileMask {
  uint top, middles, leaves, step;
};

// The tiles over the chunk's rectangle, each way.
uvec2 tile_counts() {
  uvec2 size = uvec2(kTileSize);
  return (uvec2(args.chunk.x1, args.chunk.y1) - 1u) / size - uvec2(args.chunk.x0, args.chunk.y0) / size + 1u;
}

// A tile's number among those. A tile is named by its first pixel.
uint tile_number(ivec2 tile) {
  uvec2 place = uvec2(tile) / uvec2(kTileSize) - uvec2(args.chunk.x0, args.chunk.y0) / uvec2(kTileSize);
  return place.y * tile_counts().x + place.x;
}

TileMask tile_mask(ivec2 tile) {
  uint top = args.tile_masks + tile_number(tile), tiles = tile_counts().x * tile_counts().y;
  return TileMask(top, top + tiles, top + tiles * (1u + ((args.chunk.slots + 1023u) >> 10)), tiles);
}
