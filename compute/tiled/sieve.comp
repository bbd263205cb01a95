// Sieve: turn a word of stripes for each slot into a word of slots for each stripe; see stripes.glsl.
//
// Reads and writes the sieve. One invocation owns the 32 words of a leaf, and reads them all first.
#include "shared/common.glsl"

layout(std430, binding = BUFFER_SCRATCH) writeonly buffer Sieve { StoredRow sieve_rows[]; };

// Exchanges the bits of `b` that are in `mask` with those of `a` that are `shift` places higher.
void exchange(inout uvec2 a, inout uvec2 b, int shift, uint mask) {
  uvec2 differs = (a >> shift ^ b) & mask;
  a ^= differs << shift;
  b ^= differs;
}

void exchange(inout uvec4 a, inout uvec4 b, int shift, uint mask) {
  exchange(a.xy, b.xy, shift, mask);
  exchange(a.zw, b.zw, shift, mask);
}

void main() {
  load_arguments();
  if (gl_GlobalInvocationID.x * 32u >= args.chunk.slots) return;
  uint first = args.sieve / 4u + gl_GlobalInvocationID.x * 8u;
  uvec4 rows[8];
  for (int i = 0; i < 8; ++i) rows[i] = imageLoad(scratch_rows, int(first) + i);
  // A square of bits is transposed by exchanging two of its quarters, then two of each quarter's
  // own, and so on.
  for (int i = 0; i < 4; ++i) exchange(rows[i], rows[i + 4], 16, 0xffffu);
  for (int i = 0; i < 4; ++i) exchange(rows[i + (i & 2)], rows[i + (i & 2) + 2], 8, 0xff00ffu);
  for (int i = 0; i < 4; ++i) exchange(rows[2 * i], rows[2 * i + 1], 4, 0xf0f0f0fu);
  for (int i = 0; i < 8; ++i) {
    exchange(rows[i].xy, rows[i].zw, 2, 0x33333333u);
    exchange(rows[i].xz, rows[i].yw, 1, 0x55555555u);
    sieve_rows[first + uint(i)] = stored_row(rows[i]);
  }
}
