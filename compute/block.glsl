// The block of pixels that one invocation of the tile kernel owns, held in registers.
// Pixels are numbered quad by quad, and a row of four loads and stores as one vector.

#define PIXELS (4 * BLOCK_HEIGHT)
#if BLOCK_HEIGHT == 2
#define EACH_QUAD(f) f(0); f(1)
#define EACH_ROW(f) f(0); f(1)
#define EACH_PIXEL(f) EACH_4(f, 0); EACH_4(f, 4)
#else
#define EACH_QUAD(f) EACH_4(f, 0)
#define EACH_ROW(f) EACH_4(f, 0)
#define EACH_PIXEL(f) EACH_4(f, 0); EACH_4(f, 4); EACH_4(f, 8); EACH_4(f, 12)
#endif

#include "count_rows.glsl"

layout(std430, binding = BUFFER_COLOR) restrict buffer Colors { uvec4 color_rows[]; };
layout(std430, binding = BUFFER_DEPTH) restrict buffer Depths { uvec4 depth_rows[]; };
layout(std430, binding = BUFFER_SCRATCH) writeonly buffer Winners { uvec4 winner_rows[]; };

ivec2 block;  // Its first pixel.
uint depth_stencils[PIXELS];
Color colors[PIXELS];
uint winners[PIXELS];

ivec2 block_offset(int i) { return quad_offset(i >> 2) * 2 + quad_offset(i & 3); }

// The number of the pixel in column x of a row, and a vector of something for the whole row.
#define IN_ROW(row, x) ((row) / 2 * 8 + (row) % 2 * 2 + (x) / 2 * 4 + (x) % 2)
#define ROW_OF(get, row) uvec4(get(IN_ROW(row, 0)), get(IN_ROW(row, 1)), get(IN_ROW(row, 2)), get(IN_ROW(row, 3)))

void load_row(int row) {
  uint index = pixel_index(block + ivec2(0, row)) / 4u;
  uvec4 words = depth_rows[index];
#if (SHADE || LOG) && FORMAT == 2
  uvec4 left = color_rows[2u * index], right = color_rows[2u * index + 1u];
  uvec4 low = uvec4(left.xz, right.xz), high = uvec4(left.yw, right.yw);
#elif SHADE || LOG
  uvec4 low = color_rows[index], high = uvec4(0u);
#else
  uvec4 low = uvec4(0u), high = uvec4(0u);
#endif
#define UNPACK_PIXEL(x) \
  depth_stencils[IN_ROW(row, x)] = words[x]; \
  colors[IN_ROW(row, x)] = Color(low[x], high[x]); \
  winners[IN_ROW(row, x)] = 0u
  EACH_4(UNPACK_PIXEL, 0);
  load_counts(index, ivec4(ROW_OF(int, row)));
}

void store_row(int row) {
  uint index = pixel_index(block + ivec2(0, row)) / 4u;
#if WRITES_DEPTH_STENCIL
#define DEPTH_STENCIL_OF(i) depth_stencils[i]
  depth_rows[index] = ROW_OF(DEPTH_STENCIL_OF, row);
#endif
#if SHADE && FORMAT == 2
  color_rows[2u * index] = uvec4(colors[IN_ROW(row, 0)], colors[IN_ROW(row, 1)]);
  color_rows[2u * index + 1u] = uvec4(colors[IN_ROW(row, 2)], colors[IN_ROW(row, 3)]);
#elif SHADE
#define COLOR_OF(i) colors[i].x
  color_rows[index] = ROW_OF(COLOR_OF, row);
#elif !ORDERED
#define WINNER_OF(i) winners[i]
  winner_rows[p.winners / 4u + index] = ROW_OF(WINNER_OF, row);
#endif
  store_counts(index, ivec4(ROW_OF(int, row)));
}
