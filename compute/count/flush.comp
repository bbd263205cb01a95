// Flush: count as shaded whatever a tile-based deferred GPU still has pending in a band.
//
// Reads and writes counts. It runs before a target is copied and at the end of the frame, when such
// a GPU would have to finish its tiles. count.glsl says what a pending fragment is.
#include "shared/common.glsl"
#include "merge/merge.glsl"
#define PIXELS 16
#define EACH_PIXEL(f) EACH_4(f, 0); EACH_4(f, 4); EACH_4(f, 8); EACH_4(f, 12)
#include "count/count.glsl"

layout(std430, binding = BUFFER_COUNTS) restrict buffer Counts { uvec4 count_rows[]; };

void main() {
  load_arguments();
#if COUNT == 2
  uint first = gl_GlobalInvocationID.x * (kFlushPixels / 4u), plane_rows = args.band_pixels / 4u;
  if (first >= plane_rows) return;
  start_counting();
#define PLANE_ROW(plane, row) count_rows[uint(plane) * plane_rows + first + uint(row)]
#define LOAD_PENDING(row) { \
  uvec4 words = PLANE_ROW(kPendingPlane, row); \
  for (int x = 0; x < 4; ++x) pending[(row) * 4 + x] = words[x]; \
}
  EACH_4(LOAD_PENDING, 0);
  EACH_PIXEL(owe);
  stop_counting();
#define STORE_PAID(row) \
  PLANE_ROW(kPendingPlane, row) = uvec4(0u); \
  PLANE_ROW(kTbdrCount, row) += uvec4(pixel_count((row) * 4, kTbdrCount), pixel_count((row) * 4 + 1, kTbdrCount), \
                                      pixel_count((row) * 4 + 2, kTbdrCount), pixel_count((row) * 4 + 3, kTbdrCount))
  EACH_4(STORE_PAID, 0);
#endif
}
