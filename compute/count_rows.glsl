// Moves what count.glsl keeps between registers and its planes, a row of four pixels at a time.
// `row` is the row's place in a plane, and `at` holds its pixels' numbers in the invocation.
#include "count.glsl"

layout(std430, binding = BUFFER_COUNTS) restrict buffer Counts { uvec4 count_rows[]; };
#define PLANE_ROW(plane) count_rows[uint(plane) * (p.band_pixels / 4u) + row]

void load_counts(uint row, ivec4 at) {
#if COUNT == 2
#define LOAD_PLANE(plane, array) { \
  uvec4 words = PLANE_ROW(plane); \
  array[at.x] = words.x; array[at.y] = words.y; array[at.z] = words.z; array[at.w] = words.w; \
}
  LOAD_PLANE(kWritesPlane, writes)
  LOAD_PLANE(kPendingPlane, pending)
  LOAD_PLANE(kBuriedPlane, buried)
#endif
}

void store_counts(uint row, ivec4 at) {
#if COUNT
  for (int counter = 0; counter < kPlanes; ++counter) {
    uvec4 counted = uvec4(pixel_count(at.x, counter), pixel_count(at.y, counter), pixel_count(at.z, counter),
                          pixel_count(at.w, counter));
    if (counted != uvec4(0u)) PLANE_ROW(counter) += counted;
  }
#endif
#if COUNT == 2
#define STORE_PLANE(plane, array) PLANE_ROW(plane) = uvec4(array[at.x], array[at.y], array[at.z], array[at.w])
  STORE_PLANE(kWritesPlane, writes);
  STORE_PLANE(kPendingPlane, pending);
  STORE_PLANE(kBuriedPlane, buried);
#endif
}
