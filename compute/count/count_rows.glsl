// Loads and stores count.glsl's per-pixel values for the tile kernel, a row of four pixels at a
// time. `first` is the row's first pixel in a plane, and `at` holds its pixels' numbers in the
// block.
#include "count/count.glsl"

layout(std430, binding = BUFFER_COUNTS) restrict buffer Counts { WideWords count_rows[]; };
#if SOFTWARE
VIEW(IMAGE_COUNT_ROWS, rgba32ui) count_view_rows;
#define COUNT_ROW(first) VIEW_ROW(count_view_rows, first)
#else
#define COUNT_ROW(first) LOAD_ROW(count_rows, first)
#endif
#define IN_PLANE(plane) (uint(plane) * args.chunk.band_pixels + first)

void load_counts(uint first, ivec4 at) {
#if COUNT == 2
#define UNPACK_ROW(array, at, row) { \
  uvec4 words = row; \
  array[(at).x] = words.x; array[(at).y] = words.y; array[(at).z] = words.z; array[(at).w] = words.w; \
}
  UNPACK_ROW(writes, at, COUNT_ROW(IN_PLANE(kWritesPlane)))
  // What a draw after the resolve buries, it buries at every sample.
  uvec4 under_all = COUNT_ROW(IN_PLANE(kBuriedPlane));
#define LOAD_STATE(at, s) \
  UNPACK_ROW(pending, at + s * PIXELS, COUNT_ROW(IN_PLANE(pending_plane(s)))) \
  UNPACK_ROW(buried, at + s * PIXELS, SAMPLES > 1 ? max(under_all, COUNT_ROW(IN_PLANE(buried_plane(s)))) : under_all)
  EACH_SAMPLE(LOAD_STATE, at);
#endif
}

void store_counts(uint first, ivec4 at) {
#if COUNT
  // Most planes gain nothing, and each access to a buffer is much code to compile. So one loop
  // visits just the counters that are not zero.
  uvec4 words[kPixelWords];
  uint waiting = 0u;
  for (int i = 0; i < kPixelWords; ++i) {
    ivec4 place = at * kPixelWords + i;
    words[i] = uvec4(pixel_counts[place.x], pixel_counts[place.y], pixel_counts[place.z], pixel_counts[place.w]);
    waiting |= halves_in_use(words[i].x | words[i].y | words[i].z | words[i].w) << 2 * i;
  }
  DO {
    int counter = findLSB(waiting);
    uvec4 amounts = words[0];
    for (int i = 1; i < kPixelWords; ++i) amounts = counter >> 1 == i ? words[i] : amounts;
    amounts = amounts >> 16 * (counter & 1) & 0xffffu;
    if (waiting != 0u) STORE_WIDE(count_rows, IN_PLANE(counter), COUNT_ROW(IN_PLANE(counter)) + amounts)
    waiting &= waiting - 1u;
  } WHILE(waiting != 0u);
#endif
#if COUNT == 2
#define STORE_PLANE(plane, array, at) \
  STORE_WIDE(count_rows, IN_PLANE(plane), uvec4(array[(at).x], array[(at).y], array[(at).z], array[(at).w]))
  STORE_PLANE(kWritesPlane, writes, at)
#define STORE_STATE(at, s) STORE_PLANE(pending_plane(s), pending, at + s * PIXELS) STORE_PLANE(buried_plane(s), buried, at + s * PIXELS)
  EACH_SAMPLE(STORE_STATE, at);
#endif
}
