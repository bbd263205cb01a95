// The block of pixels that one invocation of the tile kernel owns, held in registers.
//
// Pixels are numbered quad by quad. They are loaded and stored four at a time, which is called a row
// here. In a block that is one quad, the only row is two pairs, one above the other.
//
// With several samples the arrays hold all the pixels' first samples, then their second, and so on.

#define PIXELS (BLOCK_WIDTH * BLOCK_HEIGHT)
#if PIXELS == 4
#define EACH_QUAD(f) f(0)
#define EACH_PIXEL(f) EACH_4(f, 0)
#elif PIXELS == 8
#define EACH_QUAD(f) f(0); f(1)
#define EACH_PIXEL(f) EACH_4(f, 0); EACH_4(f, 4)
#else
#define EACH_QUAD(f) EACH_4(f, 0)
#define EACH_PIXEL(f) EACH_4(f, 0); EACH_4(f, 4); EACH_4(f, 8); EACH_4(f, 12)
#endif
#define EACH_ROW EACH_QUAD

// A buffer with a word for each pixel is an array of Words. `first` is the word of a row's first
// pixel, and IN_ROW gives the number of each of its pixels in the block. VIEW_ROW reads through a
// view, and STORE_WIDE writes an array of WideWords: those are the quick ways in software.
#if PIXELS == 4
#define Words uvec2
#define SECOND_PAIR args.chunk.stride
#define LOAD_ROW(words, first) uvec4(words[(first) / 2u], words[((first) + SECOND_PAIR) / 2u])
#define STORE_ROW(words, first, row) { \
  uvec4 stored = row; \
  words[(first) / 2u] = stored.xy; \
  words[((first) + SECOND_PAIR) / 2u] = stored.zw; \
}
#define WideWords Words
#define STORE_WIDE STORE_ROW
uvec2 pair_in(uvec4 row, uint first) { return (first & 2u) == 0u ? row.xy : row.zw; }
#define VIEW_PAIR(view, first) pair_in(imageLoad(view, int((first) / 4u)), first)
#define VIEW_ROW(view, first) uvec4(VIEW_PAIR(view, first), VIEW_PAIR(view, first + SECOND_PAIR))
#define IN_ROW(row, x) (x)
#else
#define Words uvec4
#define SECOND_PAIR 2u
#define LOAD_ROW(words, first) words[(first) / 4u]
#define STORE_ROW(words, first, row) { words[(first) / 4u] = row; }
#define WideWords StoredRow
#define STORE_WIDE(words, first, row) STORE_ROW(words, first, stored_row(row))
#define VIEW_ROW(view, first) imageLoad(view, int((first) / 4u))
#define IN_ROW(row, x) ((row) / 2 * 8 + (row) % 2 * 2 + (x) / 2 * 4 + (x) % 2)
#endif
#define ROW_OF(get, row) uvec4(get(IN_ROW(row, 0)), get(IN_ROW(row, 1)), get(IN_ROW(row, 2)), get(IN_ROW(row, 3)))

#if SOFTWARE
#define DEPTH_ROW(first) VIEW_ROW(depth_view_rows, first)
#define COLOR_ROW(first) VIEW_ROW(color_view_rows, first)
#define COLOR_PAIR(first) imageLoad(color_view_rows, int((first) / 2u))
#define WINNER_ROW(first) VIEW_ROW(scratch_rows, first)
#else
#define WINNER_ROW(first) LOAD_ROW(winner_rows, first)
#define DEPTH_ROW(first) LOAD_ROW(depth_rows, first)
#define COLOR_ROW(first) LOAD_ROW(color_rows, first)
#define COLOR_PAIR(first) color_pairs[(first) / 2u]
#endif

// See count.glsl. The limits on the group's size bound the shared memory that this takes.
#if SPARE_REGISTERS && SHADE && BLOCKS_X * BLOCKS_Y <= 256 && BLOCKS_X * BLOCKS_Y * SAMPLES <= 512
#define SHARING_INVOCATIONS (BLOCKS_X * BLOCKS_Y)
#endif
#include "count/count_rows.glsl"

// An RGBA16F pixel takes two words, so a uvec4 holds a pair of pixels.
#if FORMAT == 2
layout(std430, binding = BUFFER_COLOR) restrict buffer Colors { StoredRow color_pairs[]; };
#else
layout(std430, binding = BUFFER_COLOR) restrict buffer Colors { WideWords color_rows[]; };
#endif
layout(std430, binding = BUFFER_DEPTH) restrict buffer Depths { WideWords depth_rows[]; };
layout(std430, binding = BUFFER_SCRATCH) buffer Winners { WideWords winner_rows[]; };

ivec2 block;  // The block's first pixel.
uint depth_stencils[PIXELS * SAMPLES];
Color colors[PIXELS * SAMPLES];
uint winners[PIXELS * SAMPLES];

ivec2 block_offset(int i) { return quad_offset(i >> 2) * 2 + quad_offset(i & 3); }

uint first_in_row(int row, int s) { return uint(s) * args.chunk.band_pixels + pixel_index(block + ivec2(0, row)); }

void load_samples(int row, int s) {
  uint first = first_in_row(row, s);
  uvec4 words = DEPTH_ROW(first);
#if (SHADE || LOG) && FORMAT == 2
  uvec4 left = COLOR_PAIR(first), right = COLOR_PAIR(first + SECOND_PAIR);
  uvec4 low = uvec4(left.xz, right.xz), high = uvec4(left.yw, right.yw);
#elif SHADE || LOG
  uvec4 low = COLOR_ROW(first), high = uvec4(0u);
#else
  uvec4 low = uvec4(0u), high = uvec4(0u);
#endif
  uvec4 earlier = IN_PARTS != 0 ? WINNER_ROW(args.winners + first) : uvec4(0u);
#define UNPACK_PIXEL(x) \
  depth_stencils[s * PIXELS + IN_ROW(row, x)] = words[x]; \
  colors[s * PIXELS + IN_ROW(row, x)] = Color(low[x], high[x]); \
  winners[s * PIXELS + IN_ROW(row, x)] = earlier[x]
  EACH_4(UNPACK_PIXEL, 0);
}

void load_row(int row) {
  EACH_SAMPLE(load_samples, row);
  load_counts(first_in_row(row, 0), ivec4(ROW_OF(int, row)));
}

void store_samples(int row, int s) {
  uint first = first_in_row(row, s);
#if WRITES_DEPTH_STENCIL
#define DEPTH_STENCIL_OF(i) depth_stencils[s * PIXELS + i]
  STORE_WIDE(depth_rows, first, ROW_OF(DEPTH_STENCIL_OF, row))
#endif
#if SHADE && FORMAT == 2
  color_pairs[first / 2u] = stored_row(uvec4(colors[s * PIXELS + IN_ROW(row, 0)], colors[s * PIXELS + IN_ROW(row, 1)]));
  color_pairs[(first + SECOND_PAIR) / 2u] = stored_row(uvec4(colors[s * PIXELS + IN_ROW(row, 2)], colors[s * PIXELS + IN_ROW(row, 3)]));
#elif SHADE
#define COLOR_OF(i) colors[s * PIXELS + i].x
  STORE_WIDE(color_rows, first, ROW_OF(COLOR_OF, row))
#elif !ORDERED
#define WINNER_OF(i) winners[s * PIXELS + i]
  STORE_WIDE(winner_rows, args.winners + first, ROW_OF(WINNER_OF, row))
#endif
}

void store_row(int row) {
  EACH_SAMPLE(store_samples, row);
  store_counts(first_in_row(row, 0), ivec4(ROW_OF(int, row)));
}
