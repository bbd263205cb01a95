// Depth test: test each pixel's best depth against the stored one, and store it if it passes.
//
// Reads and writes the depth keys, and depth-stencil; an invocation takes four pixels. A key that
// fails is erased, so that no fragment claims the pixel: if the best fails, so would every other.
#include "shared/common.glsl"
#include "shared/chunk.glsl"
#include "atomic/depth_key.glsl"

layout(std430, binding = BUFFER_DEPTH) writeonly buffer Depths { uvec4 depth_rows[]; };
layout(std430, binding = BUFFER_SCRATCH) writeonly buffer Keys { uvec4 key_rows[]; };
VIEW(IMAGE_DEPTH, r32ui) depth_view;

void main() {
  load_arguments();
  uint row = pixel_index(ivec2(0, args.chunk.y0)) / 4u + gl_GlobalInvocationID.x;
  if (row >= pixel_index(ivec2(0, args.chunk.y1)) / 4u) return;
  uvec4 keys = imageLoad(scratch_rows, int(args.depth_keys / 4u + row));
  if (keys == uvec4(0u)) return;
  uvec4 words;
#define LOAD_WORD(i) words[i] = imageLoad(depth_view, int(row) * 4 + i).x
  EACH_4(LOAD_WORD, 0);
  // Less and Greater must beat the stored depth, where LEqual and GEqual need only match it.
  uvec4 needed = DEPTH_KEY(words >> 8) + (args.chunk.first_wins != 0u ? 1u : 0u);
  bvec4 passes = greaterThanEqual(keys, needed);
  depth_rows[row] = mix(words, DEPTH_OF_KEY(keys) << 8 | words & 255u, passes);
  if (!all(passes)) key_rows[args.depth_keys / 4u + row] = mix(uvec4(0u), keys, passes);
}
