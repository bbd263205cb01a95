// Depth test: test each pixel's best depth against the stored one, and store it if it passes.
//
// Reads and writes the depth keys, and depth-stencil; an invocation takes four pixels. A key that
// fails is erased, so that no fragment claims the pixel: if the best fails, so would every other.
//
// MIXED  1 when the tile kernel has merged the run's large triangles already. A winner of theirs
//        stays to contest a tie, and is erased by anything nearer.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "atomic/depth_key.glsl"

layout(std430, binding = BUFFER_DEPTH) writeonly buffer Depths { StoredRow depth_rows[]; };
layout(std430, binding = BUFFER_SCRATCH) writeonly buffer Keys { StoredRow key_rows[]; };

void test_row(uint index) {
  uint row = pixel_index(ivec2(0, args.chunk.y0)) / 4u + index;
  if (row >= pixel_index(ivec2(0, args.chunk.y1)) / 4u) return;
  uvec4 keys = imageLoad(scratch_rows, int(args.depth_keys / 4u + row));
  if (keys == uvec4(0u)) return;
  uvec4 words = imageLoad(depth_view_rows, int(row));
  // Less and Greater must beat the stored depth, where LEqual and GEqual need only match it.
  uvec4 stored = DEPTH_KEY(words >> 8), needed = stored + (args.chunk.first_wins != 0u ? 1u : 0u);
#if MIXED
  uvec4 winners = imageLoad(scratch_rows, int(args.winners / 4u + row));
  needed = mix(stored, needed, equal(winners, uvec4(0u)));
  uvec4 kept = mix(winners, uvec4(0u), greaterThan(keys, stored));
  if (kept != winners) key_rows[args.winners / 4u + row] = stored_row(kept);
#endif
  bvec4 passes = greaterThanEqual(keys, needed);
  depth_rows[row] = stored_row(mix(words, DEPTH_OF_KEY(keys) << 8 | words & 255u, passes));
  if (!all(passes)) key_rows[args.depth_keys / 4u + row] = stored_row(mix(uvec4(0u), keys, passes));
}

void main() {
  load_arguments();
  EACH_ITEM(test_row);
}
