// The pixels of the dispatch's chunk. Every kernel whose arguments have a `chunk` includes this.

// A pixel's place in the band's buffers.
uint pixel_index(ivec2 pixel) { return (uint(pixel.y) - args.chunk.band_y) * args.chunk.stride + uint(pixel.x); }

// Whether the pixel is in the chunk. One below the start wraps around, so one comparison is enough.
bool in_rect(ivec2 pixel) {
  return all(lessThan(uvec2(pixel) - uvec2(args.chunk.x0, args.chunk.y0), uvec2(args.chunk.x1 - args.chunk.x0, args.chunk.y1 - args.chunk.y0)));
}

// Its first pixel and its last.
ivec4 chunk_box() { return ivec4(args.chunk.x0, args.chunk.y0, args.chunk.x1 - 1u, args.chunk.y1 - 1u); }

uint pack_pixel(ivec2 pixel) { return uint(pixel.x | pixel.y << 16); }
ivec2 unpack_pixel(uint word) { return ivec2(word & 0xffffu, word >> 16); }

// Equal cells that cover a box of pixels, numbered row by row. Tiles and quads can be such cells.
struct Grid {
  ivec2 origin;
  int columns;
  int cells;
};

// `box` is the first pixel and the last, and `size` is a power of two each way. With `aligned`,
// cells start on multiples of their size. An empty box has no cells.
Grid grid_over(ivec4 box, ivec2 size, bool aligned) {
  ivec2 origin = aligned ? box.xy & -size : box.xy;
  ivec2 counts = ((box.zw - origin) >> ivec2(lowest_bit(uint(size.x)), lowest_bit(uint(size.y)))) + 1;
  return Grid(origin, counts.x, all(lessThanEqual(box.xy, box.zw)) ? counts.x * counts.y : 0);
}

ivec2 cell_origin(Grid grid, int cell, ivec2 size) {
  // Exact below 2^20 cells, and far cheaper than integer division.
  int row = int((float(cell) + 0.5) / float(grid.columns));
  return grid.origin + ivec2(cell - row * grid.columns, row) * size;
}
