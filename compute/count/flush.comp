// Flush: count as shaded whatever a tile-based deferred GPU still has pending in a band.
//
// Reads and writes counts. It runs before a target is copied and at the end of the frame, when such
// a GPU would have to finish its tiles. count.glsl says what a pending fragment is.
#include "shared/common.glsl"
#include "merge/merge.glsl"
#if SAMPLES == 1
#define PIXELS 16
#define EACH_ROW(f) EACH_4(f, 0)
#define EACH_PIXEL(f) EACH_4(f, 0); EACH_4(f, 4); EACH_4(f, 8); EACH_4(f, 12)
#else
#define PIXELS 4
#define EACH_ROW(f) f(0)
#define EACH_PIXEL(f) EACH_4(f, 0)
#endif
#include "count/count.glsl"

layout(std430, binding = BUFFER_COUNTS) restrict buffer Counts { uvec4 count_rows[]; };

void main() {
  load_arguments();
#if COUNT == 2
  uint first = gl_GlobalInvocationID.x * uint(PIXELS / 4), plane_rows = args.band_pixels / 4u;
  if (first >= plane_rows) return;
  start_counting();
#define PLANE_ROW(plane, row) count_rows[uint(plane) * plane_rows + first + uint(row)]
#define TAKE_PENDING(row, s) { \
  uvec4 words = PLANE_ROW(pending_plane(s), row); \
  PLANE_ROW(pending_plane(s), row) = uvec4(0u); \
  for (int x = 0; x < 4; ++x) pending[s * PIXELS + (row) * 4 + x] = words[x] != 0u ? words[x] | kOwed : 0u; \
}
#define TAKE_ROW(row) EACH_SAMPLE(TAKE_PENDING, row)
  EACH_ROW(TAKE_ROW);
  stop_counting();
#define STORE_PAID(row) \
  PLANE_ROW(kTbdrCount, row) += uvec4(pixel_count((row) * 4, kTbdrCount), pixel_count((row) * 4 + 1, kTbdrCount), \
                                      pixel_count((row) * 4 + 2, kTbdrCount), pixel_count((row) * 4 + 3, kTbdrCount))
  EACH_ROW(STORE_PAID);
#endif
}
